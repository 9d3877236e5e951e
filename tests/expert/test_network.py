"""The network and its training, against plain NumPy."""

import numpy as np
import pytest

from intrigo_balance.bots.expert import learning, network, train, weights
from intrigo_balance.bots.expert.advice import Adviser
from intrigo_balance.bots.expert.making import new_mind
from intrigo_balance.bots.expert.trainer import Trainer
from intrigo_balance.bots.player import stop_flag
from intrigo_balance.catalog.bots import parse_bot
from intrigo_balance.errors import IntrigoError
from intrigo_balance.native.record import new
from intrigo_balance.variant import load_variant


@pytest.fixture(scope="module")
def trainer():
    variant = load_variant("three_players")
    found = Trainer(new_mind(variant, parse_bot("expert"), None), seed=1, lots=1)
    found.seat(variant)
    found.play_lot(stop_flag())
    return found


def plain_chances(rows, dense, example):
    picked = np.split(example.rows[: example.ends[example.players]], example.ends[: example.players])
    first = np.maximum(0, [rows[own].sum(0) + rows[picked[-1]].sum(0) for own in picked[:-1]])
    own, table = dense[: network.TABLE_LAYER], dense[network.TABLE_LAYER : network.BIAS]
    second = np.maximum(0, first @ own + first.sum(0) @ table + dense[network.BIAS])
    odds = np.exp(second @ dense[network.OUTPUT] + first @ rows[network.SKIP])
    return odds / odds.sum()


def test_the_network_computes_its_formula(trainer):
    ours, optimiser = trainer.mind.weights, new(learning.Optimiser)
    for example in trainer.examples[:200:20]:
        learning._predict(ours, optimiser, example)
        assert optimiser.layers.chances[:3] == pytest.approx(plain_chances(ours.rows, ours.dense, example), abs=2e-3)


def test_the_gradient_is_the_slope_of_the_cross_entropy(trainer):
    ours, optimiser, example = trainer.mind.weights, new(learning.Optimiser), trainer.examples[40]
    example.target[:3] = 1, 0, 0
    learning._predict(ours, optimiser, example)
    learning._transpose(ours, optimiser)
    learning._back_propagate(ours, optimiser, example)
    chance = np.random.default_rng(0)
    for in_rows in (1, 0):
        rows, dense = ours.rows.astype(float), ours.dense.astype(float)
        by_row, by_dense = (
            in_rows * chance.normal(0, 1e-7, rows.shape),
            (1 - in_rows) * chance.normal(0, 1e-7, dense.shape),
        )
        rise = np.log(
            plain_chances(rows, dense, example)[0] / plain_chances(rows + by_row, dense + by_dense, example)[0]
        )
        slope = (optimiser.row_gradients * by_row).sum() + (optimiser.dense_gradients * by_dense).sum()
        assert slope == pytest.approx(rise, rel=0.02)


def test_each_target_is_a_set_of_chances(trainer):
    targets = trainer.examples.target[100:1000, :3]
    assert targets.min() >= 0
    assert targets.sum(axis=1) == pytest.approx(1)


def test_learning_lowers_the_error(trainer):
    before = trainer.error_of(trainer.mind.weights)
    for _ in range(5):
        trainer.learn(3e-4, 1)
    assert trainer.error_of(trainer.mind.weights) < 0.95 * before


def test_training_that_was_stopped_ends_with_the_same_weights(tmp_path, monkeypatch):
    train.train(5, 2, tmp_path / "whole.npz", tmp_path / "a.npz", lots=3)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("builtins.print", lambda *_, **__: (_ for _ in ()).throw(KeyboardInterrupt))
        train.train(5, 2, tmp_path / "halves.npz", tmp_path / "b.npz", lots=3)
    assert not (tmp_path / "b.npz").exists(), "half-trained weights must replace nothing"
    for out in ("b.npz", "from_a_finished_checkpoint.npz"):
        train.train(5, 2, tmp_path / "halves.npz", tmp_path / out, lots=3)
        assert weights._read(tmp_path / out).digest == weights._read(tmp_path / "a.npz").digest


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
    changed = weights.shipped().numbers + np.random.default_rng(0).normal(0, 0.1, weights.SIZE).astype(np.float32)
    assert np.abs(weights.with_change(weights.pack_change(changed)) - changed).max() < 2e-4
