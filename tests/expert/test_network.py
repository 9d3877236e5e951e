"""The network and its training, against plain NumPy."""

import numpy as np
import pytest
from playing import changed

from intrigo_balance.bots.expert import learning, network, train, weights
from intrigo_balance.bots.expert.advice import Adviser
from intrigo_balance.bots.expert.inputs import WHOLE_TABLE, input_at
from intrigo_balance.bots.expert.making import new_mind
from intrigo_balance.bots.expert.mind import AllWeights
from intrigo_balance.bots.expert.trainer import Trainer
from intrigo_balance.bots.player import stop_flag
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.errors import IntrigoError
from intrigo_balance.native.record import new
from intrigo_balance.records.notation import notation_of
from intrigo_balance.variant import load_variant

RULES = {
    "three players": {"players": 3},
    "teams": {"teams": [[1, 3], [2, 4]]},
    "shared wins": {"house_rules.share": {"says": "All who arrive win.", "round_end": "if arrived: win(arrived)"}},
}


@pytest.fixture(scope="module", params=RULES)
def trainer(request):
    variant = changed(RULES[request.param])
    found = Trainer(new_mind(variant, parse_bot("expert"), None), seed=1, batches=2)
    found.play_batch(notation_of(variant).rules, stop_flag())
    return found


def plain_chances(rows, dense, position):
    def summed(seat):
        inputs = (input_at(position, seat, place) for place in range(position.counts[seat]))
        return sum(amount * rows[picked] for picked, amount in inputs)

    seats = range(position.players)
    first = np.maximum(0, [summed(seat) + summed(WHOLE_TABLE) for seat in seats])
    own, table = dense[: network.TABLE_LAYER], dense[network.TABLE_LAYER : network.BIAS]
    second = np.maximum(0, first @ own + first.sum(0) @ table + dense[network.BIAS])
    odds = np.exp(second @ dense[network.OUTPUT] + first @ rows[network.SKIP])
    shares = np.array([sum(odds[each] for each in seats if position.teams[seat] >> each & 1) for seat in seats])
    shares /= odds.sum()
    raised = shares * np.exp(second @ dense[network.SHARING] * position.is_open_ended)
    return raised / (raised + 1 - shares)


def test_the_network_computes_its_formula(trainer):
    ours, layers = trainer.mind.weights.network, new(network.Layers)
    for position in trainer._examples.position[:200:40]:
        network.forward(ours, position, layers)
        expected = plain_chances(ours.rows, ours.dense, position)
        assert layers.chances[: position.players] == pytest.approx(expected, abs=5e-3)


def test_the_gradient_is_the_slope_of_the_cross_entropy(trainer):
    ours, optimiser, example = trainer.mind.weights.network, new(learning.Optimiser), trainer._examples[40]
    position = example.position
    won = np.array([position.teams[0] >> seat & 1 for seat in range(position.players)])
    example.target[: position.players] = won
    network.forward(ours, position, optimiser.layers)
    learning._transpose(ours, optimiser)
    learning._back_propagate(ours, optimiser, example)
    learning._spread_over_rows(optimiser, position)

    def loss(rows, dense):
        chances = plain_chances(rows, dense, position)
        return -np.log(np.where(won, chances, 1 - chances)).sum()

    chance = np.random.default_rng(0)
    for in_rows in (1, 0):
        rows, dense = ours.rows[: network.ZEROS].astype(float), ours.dense.astype(float)
        by_row = in_rows * chance.normal(0, 1e-7, rows.shape)
        by_dense = (1 - in_rows) * chance.normal(0, 1e-7, dense.shape)
        slope = (optimiser.row_gradients * by_row).sum() + (optimiser.dense_gradients * by_dense).sum()
        assert slope == pytest.approx(loss(rows + by_row, dense + by_dense) - loss(rows, dense), rel=0.03)


def test_each_target_is_a_set_of_chances(trainer):
    position = trainer._examples[0].position
    targets, winners = trainer._examples.target[100:1000, : position.players], int(position.teams[0]).bit_count()
    assert 0 <= targets.min() <= targets.max() <= 1
    assert position.is_open_ended or targets.sum(axis=1) == pytest.approx(winners, abs=1e-3)


def test_learning_lowers_the_error(trainer):
    before = trainer.error(trainer.mind.weights.network)
    for _ in range(10):
        trainer.learn(1e-4, 1)
    assert trainer.error(trainer.mind.weights.network) < 0.95 * before


def test_weights_load_by_named_block_so_that_a_new_input_voids_none():
    with np.load(weights.SHIPPED) as stored:
        older = {name: stored[name] for name in stored if name != "network.threat"} | {"network.gone": np.ones(3)}
    weights.fill(loaded := new(AllWeights), older)
    blocks = dict(weights.blocks_of(loaded))
    assert not blocks.pop("network.threat").any()
    assert all((block == older.get(name, 0)).all() for name, block in blocks.items())
    assert blocks["network.opening"].any()


def test_training_that_was_stopped_ends_with_the_same_weights(tmp_path, monkeypatch):
    train.train(5, 2, tmp_path / "whole.npz", tmp_path / "a.npz", batches=2)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("builtins.print", lambda *_, **__: (_ for _ in ()).throw(KeyboardInterrupt))
        train.train(5, 2, tmp_path / "halves.npz", tmp_path / "b.npz", batches=2)
    assert not (tmp_path / "b.npz").exists(), "half-trained weights must replace nothing"
    for out in ("b.npz", "from_a_finished_checkpoint.npz"):
        train.train(5, 2, tmp_path / "halves.npz", tmp_path / out, batches=2)
        assert weights._read(tmp_path / out)[1] == weights._read(tmp_path / "a.npz")[1]


def test_the_shipped_weights_are_small_and_hold_no_pickle():
    assert weights.SHIPPED.stat().st_size <= 3_000_000
    with np.load(weights.SHIPPED, allow_pickle=False) as stored:
        assert {stored[name].dtype for name in stored} == {np.dtype(np.float16)}


def test_damaged_weights_are_told_of_in_words(tmp_path, monkeypatch):
    (tmp_path / "cut.npz").write_bytes(weights.SHIPPED.read_bytes()[:5_000])
    monkeypatch.setattr(weights, "path", tmp_path / "cut.npz")
    with pytest.raises(IntrigoError, match="Install the tool again"):
        Adviser(load_variant("standard"))


def test_a_change_survives_packing():
    changed = weights.shipped() + np.random.default_rng(0).normal(0, 0.1, weights.shipped().shape).astype(np.float32)
    assert np.abs(weights.with_change(weights.pack_change(changed)) - changed).max() < 2e-4
