"""People at the page of `play`, with a mouse, a finger or a keyboard."""

import random

from intrigo_balance import replay

# Waits for the server's answer, and sums up the page in one round trip.
LOOK = """async () => {
    const change = () => new Promise(go => new MutationObserver(go).observe(document.body, {attributes: true}));
    while ([undefined, "waiting"].includes(document.body.dataset.state)) await change();
    const middle = box => [box.x + box.width / 2, box.y + box.height / 2];
    const outline = thing => thing.querySelector(".halo") ?? thing;
    const place = thing => [thing.dataset.click, middle(outline(thing).getBoundingClientRect())];
    return {
        state: document.body.dataset.state,
        phase: document.getElementById("phase").textContent,
        court: document.getElementById("court").textContent,
        lit: Object.fromEntries([...document.querySelectorAll("main .lit")].map(place)),
    };
}"""
# What a phone's user could not read, hit or reach.
FLAWS = """() => {
    const root = document.querySelector("dialog[open]") ?? document.body, flaws = [];
    const isShown = thing => thing.checkVisibility() && !thing.closest(".unseen, title, option");
    for (const thing of [...root.querySelectorAll("*")].filter(isShown)) {
        const box = thing.getBoundingClientRect(), size = parseFloat(getComputedStyle(thing).fontSize);
        const name = `${thing.tagName} ${thing.dataset.click ?? thing.name ?? ""} ${thing.textContent.slice(0, 20)}`;
        const hasText = [...thing.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim());
        if (hasText && size > 0 && size * (thing.getScreenCTM?.().a ?? 1) < 11.9) flaws.push(`small text: ${name}`);
        const isTarget = thing.matches("[data-click], button, select, a, label:has(input), input:not(label *)");
        if (isTarget && Math.min(box.width, box.height) < 43.9) flaws.push(`small target: ${name}`);
        if (box.width && (box.left < -1 || box.right > visualViewport.width + 1)) flaws.push(`off screen: ${name}`);
    }
    const page = document.documentElement;
    if (Math.max(page.scrollWidth, root.scrollWidth) > 390) flaws.push("it scrolls sideways");
    return flaws;
}"""


class User:
    def __init__(self, page, server):
        self.page, self.server, self._luck = page, server, random.Random(0)
        page.goto(server.address)
        self.look()

    def look(self):
        return self.page.evaluate(LOOK)

    def state(self):
        return self.look()["state"]

    def choose(self, thing, place):
        """In the middle of the thing, so that one which is covered or off the screen cannot be chosen."""
        if thing.startswith("pile:"):  # a long list of them scrolls
            self.page.locator(f'main [data-click="{thing}"]').scroll_into_view_if_needed()
            place = self.look()["lit"][thing]
        self.page.mouse.click(*place)

    def click(self, *things):
        for thing in things:
            self.choose(thing, self.look()["lit"][thing])
        self.look()

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()
        self.look()

    def play(self, until="Game over", likes=()):
        """At random, but among the clicks that start with one of `likes` where there are any."""
        seen = self.look()
        while until not in seen["phase"]:
            if "offers you" in seen["court"]:
                self.press("Take the deal")
                seen = self.look()
                continue
            things = [thing for thing in seen["lit"] if thing.startswith(likes)] or list(seen["lit"])
            self.choose(thing := self._luck.choice(things), seen["lit"][thing])
            before, seen = seen, self.look()
            assert seen != before, f"a click on {thing} did nothing: {seen}"

    def sees(self):
        return [self.page.text_content(part) for part in ("#ring", "#court", "#players", "#piles", "#log")]

    def play_out(self, likes=()):
        self.play(likes=likes)
        game = replay(self.page.text_content(".record code"))
        assert game.over
        assert self.page.locator(".standing").nth(game.winner - 1).text_content().startswith("Winner")
        return game


class Toucher(User):
    def choose(self, thing, place):
        assert not (flaws := self.flaws()), flaws
        self.page.touchscreen.tap(*place)

    def press(self, label):
        assert not (flaws := self.flaws()), flaws
        self.page.get_by_role("button", name=label, exact=True).tap()
        self.look()

    def flaws(self):
        return self.page.evaluate(FLAWS)


class Typist(User):
    def choose(self, thing, place):
        for _ in range(50):
            if self.page.evaluate("document.activeElement.dataset.click") == thing:
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("ArrowRight")
        raise AssertionError(f"the arrows do not reach {thing}")
