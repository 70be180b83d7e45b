//! The kernel and the mallet on their own, against closed forms and the reference step.

use std::f64::consts::{PI, TAU};

use glam::Vec3;
use sproing_test_audio::{Take, cents, decibels, note_hz};
use wide::f32x4;

use super::reference::Reference;
use super::{Borrower, Chain, Folded, Kernel, Lanes, Solo};
use crate::dsp::simd::LANES;
use crate::program::{Coefficients, MalletHead, Pickup};
use crate::sources::springs::folding::Folding;
use crate::sources::springs::mallet::Stroke;
use crate::sources::springs::modulation::Offsets;
use crate::sources::springs::pace::{Pace, Playing, Step};
use crate::sources::springs::stars::in_stars;
use crate::sources::springs::tuning::Tuning;
use crate::{Mallet, Mass, Patch, Spring, compile};

/// Unit masses and springs at unit spacing between two anchors, along an oblique line from `start`.
fn string(masses: usize, start: f64, rest_length: f64) -> Patch {
    let mut patch = Patch::new("string");
    for index in 0..masses + 2 {
        let (id, position) =
            (index.to_string(), [start + 0.8 * index as f64, start + 0.6 * index as f64, 0.0]);
        let is_end = index == 0 || index == masses + 1;
        patch.masses.push(if is_end { Mass::anchor(&id, position) } else { Mass::free(&id, position, 1.0) });
        if index > 0 {
            patch.springs.push(Spring::new(&(index - 1).to_string(), &id, 1.0).with_rest_length(rest_length));
        }
    }
    patch
}

const ALONG: Vec3 = Vec3::new(0.8, 0.6, 0.0);
const ACROSS: Vec3 = Vec3::new(-0.6, 0.8, 0.0);

fn coefficients(patch: &Patch) -> Coefficients {
    compile(patch).unwrap().coefficients
}

fn plain(seconds: f64) -> Step {
    Step { kick: seconds as f32, drift: seconds as f32, ..Step::default() }
}

/// Lets the first free mass go from `start`, and records its displacement along that line after each step.
fn ring(coefficients: &Coefficients, step: Step, start: Vec3, steps: usize, rate: f64) -> Take {
    let mut tuning = Tuning::new(coefficients, rate);
    tuning.pickups =
        vec![Pickup { mass: 1, track: 0, weight: start.normalize(), sense: crate::Sense::Displacement }];
    let (mut solo, mut heard) = (Solo::new(&coefficients.point_masses), vec![f32x4::ZERO; steps]);
    solo.place(&coefficients.point_masses, 1, start, false);
    solo.advance(&tuning, &[step; LANES], &mut heard);
    Take { samples: heard.iter().map(|lanes| lanes.as_array()[0]).collect(), rate }
}

fn paced(coefficients: &Coefficients, hz: f64, slow_motion: f64) -> Pace {
    let playing = Playing {
        dilation: TAU * hz / coefficients.fundamental,
        slow_motion,
        damping: 1.0,
        friction: 1.0,
        damper: 0.0,
    };
    Pace::plan(coefficients, coefficients.top_frequency(), 48_000.0, playing, 1)
}

#[test]
fn solo_and_lanes_follow_the_reference_step_and_each_other_exactly() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let mut vector = |size: f32| Vec3::from([(); 3].map(|()| size * (random.f32() - 0.5)));
        let mut patch = string(6, 0.0, 0.6);
        (patch.damping, patch.masses[3].mass) = (0.01, Some(2.5));
        for (index, mass) in patch.masses.iter_mut().enumerate() {
            mass.position = (ALONG * index as f32 + vector(0.8)).as_dvec3().into();
        }
        patch.springs.extend([Spring::new("1", "4", 0.7), Spring::new("6", "2", 1.9)]);
        let mut coefficients = coefficients(&patch);
        coefficients.links.iter_mut().for_each(|link| link.dashpot = 0.02);

        let steps = [0.01, 0.1, 0.3, 0.0].map(|seconds| Step {
            drag: 0.01 * seconds as f32,
            friction: 0.03,
            ..plain(seconds)
        });
        let tuning = Tuning::new(&coefficients, 48_000.0);
        let mut solos = [(); LANES].map(|()| Solo::new(&coefficients.point_masses));
        let mut references = [(); LANES].map(|()| Reference::new(8));
        for (solo, reference) in solos.iter_mut().zip(&mut references) {
            for mass in 1..7 {
                reference.displacements[mass] = vector(0.3);
                solo.place(&coefficients.point_masses, mass as u32, reference.displacements[mass], false);
            }
        }
        let (mut lanes, mut heard) = (Lanes::new(8), [f32x4::ZERO; 100]);
        lanes.load(solos.each_ref());
        lanes.advance(&tuning, &steps, &mut heard);
        for (lane, (solo, reference)) in solos.iter_mut().zip(&mut references).enumerate() {
            solo.advance(&tuning, &[steps[lane]; LANES], &mut heard);
            (0..100).for_each(|_| reference.step(&coefficients, steps[lane]));
            assert_follows(solo, reference);
            let alone: Vec<_> = solo.pose().collect();
            lanes.store(lane, solo);
            assert_eq!(solo.pose().collect::<Vec<_>>(), alone);
        }
    }
}

#[test]
fn springs_in_stars_follow_the_reference_step_and_sound_exactly_the_same_in_lanes() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut patch = string(30, 0.0, 0.6);
    for (index, mass) in patch.masses.iter_mut().enumerate() {
        mass.position[2] = random.f64() * f64::from(u8::from(index % 31 > 0));
    }
    for from in 1..=30 {
        for to in random.choose_multiple((1..=30).filter(|to| *to != from), 3) {
            patch.springs.push(Spring::new(&from.to_string(), &to.to_string(), 0.2 + 0.3 * random.f64()));
        }
    }
    let program = compile(&patch).unwrap();
    let (coefficients, step) = (&program.coefficients, Step { drag: 0.002, friction: 0.03, ..plain(0.1) });
    let mut tuning = Tuning::new(coefficients, 48_000.0);
    let (order, stars) = in_stars(&program);
    tuning.reorder(order);
    assert!(stars * 10 > tuning.bundles.len() * 8, "{stars} stars in {} bundles", tuning.bundles.len());

    let (mut solo, mut reference) = (Solo::new(&coefficients.point_masses), Reference::new(32));
    solo.expect_stars(stars);
    reference.displacements[7] = 0.3 * ACROSS;
    solo.place(&coefficients.point_masses, 7, 0.3 * ACROSS, false);
    let (mut lanes, mut heard) = (Lanes::new(32), [f32x4::ZERO; 100]);
    lanes.load([&solo; LANES]);
    lanes.advance(&tuning, &[step; LANES], &mut heard);
    solo.advance(&tuning, &[step; LANES], &mut heard);
    (0..100).for_each(|_| reference.step(coefficients, step));
    assert_follows(&solo, &reference);
    let alone: Vec<_> = solo.pose().collect();
    lanes.store(0, &mut solo);
    assert_eq!(solo.pose().collect::<Vec<_>>(), alone);
}

#[track_caller]
fn assert_follows(solo: &Solo, reference: &Reference) {
    assert!(solo.farthest() > 1e-3);
    for (fast, plain) in solo.pose().zip(&reference.displacements) {
        assert!(plain.distance(fast.into()) < 1e-5, "{fast:?} against {plain}");
    }
}

#[test]
fn a_chain_of_any_length_listed_in_any_order_follows_the_reference_step() {
    let mut random = fastrand::Rng::with_seed(3);
    for masses in 1..20 {
        let mut patch = string(masses, 0.0, 0.5);
        patch.masses.iter_mut().for_each(|mass| mass.mass = mass.mass.map(|_| 0.5 + random.f64()));
        patch.springs.iter_mut().for_each(|spring| spring.stiffness = 0.8 + 0.4 * random.f64());
        random.shuffle(&mut patch.masses);
        random.shuffle(&mut patch.springs);
        let program = compile(&patch).unwrap();
        let (row, coefficients) = (program.row.as_ref().unwrap(), &program.coefficients);
        let step = Step { drag: 0.002, friction: 0.03, ..plain(0.2) };
        let struck = patch.masses.iter().position(|mass| mass.id == "1").unwrap();

        let (mut chain, mut reference) = (Chain::new(row, 1), Reference::new(masses + 2));
        chain.restart(row, program.axis.unwrap(), coefficients);
        chain.amend(0, struck as u32, 0.1 * ALONG, 0.0);
        reference.velocities[struck] = 0.1 * ALONG * coefficients.point_masses[struck].inverse_mass;
        chain.advance(&Tuning::new(coefficients, 48_000.0), &[step; LANES], &mut [f32x4::ZERO; 150]);
        (0..150).for_each(|_| reference.step(coefficients, step));
        let mut solo = Solo::new(&coefficients.point_masses);
        chain.unfold(&mut solo);
        assert_follows(&solo, &reference);
    }
}

#[test]
fn a_folded_ladder_follows_the_reference_step() {
    let mut random = fastrand::Rng::with_seed(4);
    for masses in [61, 62, 63, 64] {
        let mut patch = string(masses, 0.0, 0.6);
        patch.damping = 0.01;
        // Listed backwards, to be turned round.
        patch.springs.extend(
            (4..masses).map(|to| Spring::new(&to.to_string(), &(to - 3).to_string(), 0.5 + random.f64())),
        );
        let program = compile(&patch).unwrap();
        let (coefficients, step) =
            (&program.coefficients, Step { drag: 0.002, friction: 0.03, ..plain(0.2) });
        let folding = Folding::of(&program).unwrap();
        assert!(folding.springs.iter().any(|folded| folded.crosses));
        let mut tuning = Tuning::new(&program.coefficients, 48_000.0);
        tuning.fold(&folding.springs);

        let (mut solo, mut reference) = (Solo::new(&coefficients.point_masses), Reference::new(masses + 2));
        for mass in 1..=masses {
            reference.displacements[mass] = Vec3::from([(); 3].map(|()| 0.2 * (random.f32() - 0.5)));
            solo.place(&coefficients.point_masses, mass as u32, reference.displacements[mass], false);
        }
        let mut folded = Folded::new(&folding);
        folded.load(&solo);
        folded.amend(0, 50, 0.1 * ACROSS, 0.0);
        reference.velocities[50] = 0.1 * ACROSS;
        folded.advance(&tuning, &[step; LANES], &mut [f32x4::ZERO; 60]);
        folded.store(&mut solo);
        (0..60).for_each(|_| reference.step(coefficients, step));
        assert_follows(&solo, &reference);
    }
}

#[test]
fn a_turned_net_that_is_listed_in_no_order_folds_as_well_and_follows_the_reference_step() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut patch = crate::builders::Shape::Net.build(16, 0.5);
    let in_order = Folding::of(&compile(&patch).unwrap()).unwrap();
    for mass in &mut patch.masses {
        mass.position =
            (glam::DQuat::from_scaled_axis([0.3, 0.5, 0.2].into()) * glam::DVec3::from(mass.position)).into();
    }
    random.shuffle(&mut patch.masses);
    random.shuffle(&mut patch.springs);
    let program = compile(&patch).unwrap();
    let (coefficients, folding) = (&program.coefficients, Folding::of(&program).unwrap());
    assert_eq!(folding.springs.len(), in_order.springs.len());

    let mut tuning = Tuning::new(coefficients, 48_000.0);
    tuning.fold(&folding.springs);
    let (mut solo, mut reference) =
        (Solo::new(&coefficients.point_masses), Reference::new(patch.masses.len()));
    for mass in (0..patch.masses.len()).filter(|&mass| !patch.masses[mass].fixed) {
        reference.displacements[mass] = Vec3::from([(); 3].map(|()| 0.01 * (random.f32() - 0.5)));
        solo.place(&coefficients.point_masses, mass as u32, reference.displacements[mass], false);
    }
    let (mut folded, step) = (Folded::new(&folding), plain(2e-5));
    folded.load(&solo);
    folded.advance(&tuning, &[step; LANES], &mut [f32x4::ZERO; 60]);
    folded.store(&mut solo);
    (0..60).for_each(|_| reference.step(coefficients, step));
    assert_follows(&solo, &reference);
}

#[test]
fn only_a_plain_row_that_is_struck_gently_along_its_length_counts_as_a_chain() {
    let is_chain = |change: fn(&mut Patch)| {
        let mut patch = string(4, 0.0, 0.5);
        patch.exciters.push(Mallet::new("1", [0.8, 0.6, 0.0]).into());
        change(&mut patch);
        let program = compile(&patch).unwrap();
        program.row.is_some() && program.axis.is_some()
    };
    assert!(is_chain(|_| {}));
    assert!(!is_chain(|patch| patch.springs.push(Spring::new("1", "3", 1.0))));
    assert!(!is_chain(|patch| patch.masses.push(Mass::free("loose", [9.0; 3], 1.0))));
    assert!(!is_chain(|patch| patch.exciters[0] = Mallet::new("1", [0.0, 1.0, 0.0]).into()));
    assert!(!is_chain(
        |patch| patch.exciters[0] = Mallet { impulse: Some(2.0), ..Mallet::new("1", [0.8, 0.6, 0.0]) }.into()
    ));
}

#[test]
fn the_reference_step_is_hookes_law() {
    let coefficients = coefficients(&string(1, 0.0, 0.75));
    let moved = Vec3::new(0.3, -0.5, 0.2);
    let mut reference = Reference::new(3);
    reference.displacements[1] = moved;
    reference.step(&coefficients, plain(1.0));
    let pull = |anchor: Vec3| (anchor - moved) * (1.0 - 0.75 / (anchor - moved).length());
    assert!(reference.velocities[1].distance(pull(ALONG) + pull(-ALONG)) < 1e-6);
}

#[test]
fn each_mode_rings_at_its_discrete_frequency() {
    let (masses, step, rate) = (4, 0.6, 48_000.0);
    let heard = ring(&coefficients(&string(masses, 0.0, 1.0)), plain(step), ALONG * 1e-3, 24_000, rate)
        .partials(40.0);
    assert_eq!(heard.len(), masses);
    for (mode, partial) in (1..).zip(heard) {
        let frequency = 2.0 * (f64::from(mode) * PI / 10.0).sin();
        assert!(cents(partial.hz, rate / PI * (frequency * step / 2.0).asin()).abs() < 0.05);
    }
}

#[test]
fn without_the_pre_warp_the_top_note_is_sharp() {
    let coefficients = coefficients(&string(1, 0.0, 1.0));
    for (rate, sharp) in [(44_100.0, 26.538), (48_000.0, 22.280)] {
        let step = plain(TAU * note_hz(108) / rate / 2_f64.sqrt());
        let heard = ring(&coefficients, step, ALONG * 1e-3, 20_000, rate).pitch_hz();
        assert!((cents(heard, note_hz(108)) - sharp).abs() < 0.05, "{heard} Hz");
    }
}

#[test]
fn damping_lowers_the_edge_of_stability() {
    let (coefficients, frequency, ratio) = (coefficients(&string(1, 0.0, 0.0)), 2_f64.sqrt(), 0.1);
    let growth = |share: f64| {
        let seconds = share * 1.80998 / frequency;
        let step = Step { drag: (2.0 * ratio * frequency * seconds) as f32, ..plain(seconds) };
        ring(&coefficients, step, ALONG * 1e-9, 100, 1.0).between(90.0, 100.0).peak() / 1e-9
    };
    assert!(growth(0.99) < 0.1);
    assert!(growth(1.01) > 10.0);
}

#[test]
fn a_tail_far_from_the_origin_has_no_floor() {
    let mut patch = string(8, 100.0, 0.75);
    (patch.damping, patch.decay_tracking) = (1000_f64.ln() / 2.0, 0.0);
    let coefficients = coefficients(&patch);
    let pace = paced(&coefficients, 440.0, 1.0);
    let rate = 48_000.0 * pace.substeps as f64;
    let take = ring(&coefficients, pace.step, ACROSS * 0.1, (8.1 * rate) as usize, rate);
    assert!((take.between(1.0, 2.0).decay_seconds() - 2.0).abs() < 0.1);
    assert!(decibels(take.between(8.0, 8.1).peak() / 0.1) < -140.0);
}

#[test]
fn the_lowest_note_slowed_a_thousandfold_matches_double_precision() {
    let coefficients = coefficients(&string(1, 100.0, 0.75));
    let (pace, steps) = (paced(&coefficients, note_hz(21), 1e-3), 4_200_000);
    let single = ring(&coefficients, pace.step, ACROSS * 1e-5, steps, 1.0).samples.into_iter().map(f64::from);
    let (mut height, mut speed, step) = (1e-5_f64, 0.0, TAU * note_hz(21) * 1e-3 / 48_000.0 / 0.5_f64.sqrt());
    let double = (0..steps).map(|_| {
        speed -= step * 2.0 * height * (1.0 - 0.75 / height.hypot(1.0));
        height += step * speed;
        height
    });
    let period = |samples: Vec<f64>| {
        let mut falls = (1..steps).filter(|&n| samples[n - 1] > 0.0 && samples[n] <= 0.0);
        let (first, _, third) = (falls.next().unwrap(), falls.next(), falls.next().unwrap());
        (third - first) as f64
    };
    let [single, double] = [period(single.collect()), period(double.collect())];
    assert!(cents(single, double).abs() < 0.1, "{single} steps against {double}");
}

/// The shares of a unit impulse that a stroke delivers in steps of `periods`.
fn stroke(hardness: f32, noise: f32, periods: f64) -> Vec<f64> {
    let mut stroke = Stroke::begin(
        &MalletHead { mass: 0, impulse: Vec3::X, hardness, noise, plucks: false },
        1.0,
        1.0,
        7,
        &Offsets::default(),
    );
    std::iter::from_fn(|| stroke.is_pushing().then(|| stroke.advance(periods).into())).collect()
}

#[test]
fn a_two_millisecond_push_has_its_first_null_at_one_kilohertz() {
    // The softest push lasts one period, so this is a 500 Hz patch at 48 kHz.
    let shares = stroke(0.0, 0.0, 500.0 / 48_000.0);
    let level = |hz: f64| {
        let part = |wave: fn(f64) -> f64| -> f64 {
            shares.iter().zip(0..).map(|(share, n)| share * wave(TAU * hz * f64::from(n) / 48_000.0)).sum()
        };
        part(f64::cos).hypot(part(f64::sin))
    };
    let null = (1..2000).map(f64::from).find(|&hz| level(hz + 1.0) > level(hz)).unwrap();
    assert!((null - 1000.0).abs() <= 10.0, "{null} Hz");
}

#[test]
fn every_push_delivers_its_whole_impulse() {
    for (hardness, noise) in [(0.0, 0.0), (0.5, 0.0), (1.0, 0.0), (0.3, 1.0), (1.0, 1.0)] {
        for periods in [0.0001, 0.013, 0.05 / 1.3, 0.05 / 0.7, 0.3] {
            let total: f64 = stroke(hardness, noise, periods).iter().sum();
            assert!((total - 1.0).abs() < 1e-5, "hardness {hardness}, step {periods}: {total}");
        }
    }
}
