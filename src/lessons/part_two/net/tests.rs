use glam::DVec3;
use sproing_test_audio::decibels;

use super::hanging::Hanging;
use super::hurried;
use super::patches::{chain, net, taut_chain};
use crate::lessons::part_two::test_support::{settle, struck};

#[test]
fn a_hanging_chain_bears_its_weight_and_a_cut_piece_falls_away() {
    for masses in [1, 12, 64] {
        let mut hanging = Hanging::new(chain(masses));
        settle(|seconds| hanging.advance(seconds));
        let bodies = &hanging.bodies;
        let tie = bodies.ties[0];
        let lift = bodies.law.pull(&tie, bodies.length(&tie))
            * (bodies.positions[0] - bodies.positions[1]).normalize().y;
        assert!((lift / (9.81 / 2.0) - 1.0).abs() < 0.01, "{masses} masses: {lift} N");
        hanging.cut(masses);
        hanging.cut(0);
        settle(|seconds| hanging.advance(seconds));
        assert!(hanging.bodies.positions[1].y < -4.0);
    }
    let mut hanging = Hanging::new(net());
    settle(|seconds| hanging.advance(seconds));
}

#[test]
fn the_far_end_of_a_chain_does_not_answer_at_once() {
    let mut hanging = Hanging::new(chain(64));
    settle(|seconds| hanging.advance(seconds));
    hanging.bodies.velocities[2] = DVec3::X * 5.0;
    let speeds = [0.03, 0.3].map(|seconds| {
        hanging.bodies.advance(seconds);
        hanging.bodies.velocities[60].length()
    });
    assert!(speeds[1] > 100.0 * speeds[0], "{speeds:?}");
}

#[test]
fn a_taut_chains_partials_line_up_as_it_gains_masses() {
    for (masses, expected, tolerance) in
        [(3, vec![1.0, 1.85, 2.41], 0.003), (64, (1..=8).map(f64::from).collect(), 0.01)]
    {
        let heard = struck(&taut_chain(masses), 0.5).between(0.05, 0.5).partials(40.0);
        assert!(heard.len() >= expected.len());
        for (partial, ratio) in heard.iter().zip(expected) {
            assert!((partial.hz / (110.0 * ratio) - 1.0).abs() < tolerance, "{masses} masses: {partial:?}");
        }
    }
    for masses in 1..=64 {
        let peak = decibels(struck(&taut_chain(masses), 0.1).peak());
        assert!((-18.0..-3.0).contains(&peak), "{masses} masses: {peak} dBFS");
    }
}

/// Five beads that hang from a hook bounce at 2 √(k / m) sin(π / 22) radians a second.
#[test]
fn the_nets_copy_rings_two_hundred_times_as_fast_whatever_is_cut() {
    let bounce_hz =
        200.0 * 2.0 * (22.0_f64 / 0.025).sqrt() * (std::f64::consts::PI / 22.0).sin() / std::f64::consts::TAU;
    let mut hanging = Hanging::new(net());
    let whole = struck(&hurried::copy_of(&hanging, 38), 0.6);
    assert!(whole.partials(30.0).iter().any(|partial| (partial.hz / bounce_hz - 1.0).abs() < 0.01));

    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..12 {
        hanging.cut(random.usize(20..hanging.bodies.ties.len()));
        hanging.cut(random.usize(20..hanging.bodies.ties.len()));
        let peak = decibels(struck(&hurried::copy_of(&hanging, 12), 0.2).peak());
        assert!((-24.0..-3.0).contains(&peak), "{peak} dBFS");
    }
}
