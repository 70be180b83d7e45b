//! Many solids round a listener: levels of detail, sleep and stereo.

use sproing_core::solids::{Material, ObjectId, Scene, Shape, Solid};
use sproing_test_audio::{Take, cents, decibels};

use crate::rig::RATE;
use crate::solids::shapes;

/// Straight ahead, these give the finest mesh, the middle one and the coarsest.
const METRES: [f32; 3] = [1.0, 4.0, 10.0];

fn struck(
    solid: &Solid,
    position: [f32; 3],
    point: [f32; 3],
    kick: [f32; 3],
    rate: f64,
) -> (Scene, ObjectId) {
    let mut scene = Scene::new(rate);
    let object = scene.add(solid, position);
    scene.strike(object, point, kick.map(|part| part * solid.kilograms() as f32));
    (scene, object)
}

fn knocked(solid: &Solid, position: [f32; 3]) -> (Scene, ObjectId) {
    struck(solid, position, [1.0, -0.4, 0.6], [-0.3, 0.5, -0.5], RATE)
}

fn run(scene: &mut Scene, seconds: f64) -> Vec<f32> {
    let mut samples = vec![0.0; 2 * (seconds * RATE) as usize];
    scene.render(&mut samples);
    samples
}

fn left(samples: &[f32]) -> Take {
    Take::channel(samples, 0, 2, RATE)
}

#[test]
fn every_level_has_the_pitch_and_loudness_of_the_finest_wherever_it_is_struck() {
    let mut luck = fastrand::Rng::with_seed(1);
    for shape in shapes() {
        for material in [Material::BRONZE, Material::WOOD] {
            let (solid, mut pitches) = (Solid::new(&shape, material, 1.5).unwrap(), 0);
            for _ in 0..8 {
                let [point, kick] = [1.5, 1.0].map(|range| [0; 3].map(|_| range * (luck.f32() - 0.5)));
                let takes = METRES.map(|metres| {
                    left(&run(&mut struck(&solid, [0.0, 0.0, -metres], point, kick, RATE).0, 0.2))
                });
                let lowest = |take: &Take, range| cents(take.partials(range)[0].hz, solid.pitch_hz()).abs();
                for (take, metres) in takes.iter().zip(METRES) {
                    let louder = decibels(take.rms() * f64::from(metres) / takes[0].rms());
                    assert!(louder.abs() < 2.0, "{louder} dB at {metres} m");
                    // A blow at one of its still points leaves the fundamental out.
                    if lowest(&takes[0], 15.0) < 50.0 {
                        assert!(lowest(take, 30.0) < 5.0, "{} cents at {metres} m", lowest(take, 30.0));
                        pitches += 1;
                    }
                }
            }
            assert!(pitches >= 6);
        }
    }
}

#[test]
fn a_change_of_level_does_not_click_or_dip() {
    for shape in shapes() {
        // So large that neither its modes nor their interpolation reach the top octave, which leaves only clicks there.
        let solid = Solid::new(&shape, Material::BRONZE, 6.0).unwrap();
        // Turning away changes the level, and the loudness only a little.
        let (mut scene, _) = knocked(&solid, [0.0, 0.0, -2.0]);
        let mut samples = run(&mut scene, 0.3);
        for (metres, is_on) in
            [(2.0, true), (3.0, true), (3.0, false), (3.0, true), (2.0, true), (2.0, false)]
        {
            scene.listen_from([0.0, 0.0, metres - 2.0], [0.7, 0.0, -0.7]);
            scene.set_level_of_detail(is_on);
            samples.extend(run(&mut scene, 0.1));
        }
        let take = left(&samples);
        let (before, after) = (take.between(0.2, 0.3), take.between(0.29, 0.9));
        let clicks = decibels(after.peak_above(12_000.0) / before.peak());
        assert!(clicks < -55.0, "{clicks} dB");
        assert!(after.peak() < 2.0 * before.peak());
        for start in (30..88).map(|step| f64::from(step) / 100.0) {
            assert!(
                decibels(take.between(start, start + 0.02).rms() / before.rms()) > -16.0,
                "a dip at {start} s"
            );
        }
    }
}

#[test]
fn the_fundamental_keeps_its_phase_and_size_through_a_change() {
    let solid = Solid::new(&Shape::bar(), Material::BRONZE, 1.0).unwrap();
    let [steady, changed] = [false, true].map(|is_on| {
        let mut scene = Scene::new(RATE);
        let object = scene.add(&solid, [0.0, 0.0, -10.0]);
        scene.set_level_of_detail(false);
        scene.strike(object, [0.5, 0.1, 0.0], [0.0, -solid.kilograms() as f32, 0.0]);
        run(&mut scene, 0.1);
        scene.set_level_of_detail(is_on);
        let turn = |index: usize| {
            glam::DVec2::from_angle(std::f64::consts::TAU * solid.pitch_hz() * index as f64 / RATE)
        };
        left(&run(&mut scene, 0.4))
            .samples
            .iter()
            .enumerate()
            .map(|(index, &sample)| turn(index) * f64::from(sample))
            .sum::<glam::DVec2>()
    });
    assert!(steady.distance(changed) < 0.02 * steady.length());
}

#[test]
fn a_bar_struck_a_quarter_along_loses_its_fundamental() {
    let solid = Solid::new(&Shape::bar(), Material::BRONZE, 1.0).unwrap();
    let [end, quarter] = [0.5, 0.25].map(|x| {
        let take =
            left(&run(&mut struck(&solid, [0.0, 0.0, -1.0], [x, 0.1, 0.0], [0.0, -1.0, 0.0], RATE).0, 0.3));
        let fundamental =
            take.partials(60.0).into_iter().find(|it| cents(it.hz, solid.pitch_hz()).abs() < 5.0);
        fundamental.map_or(-60.0, |it| it.decibels) + decibels(take.rms())
    });
    assert!(end - quarter > 12.0, "{end} and {quarter} dB");
}

#[test]
fn place_sets_level_and_side() {
    let solid = Solid::new(&Shape::bell(), Material::BRONZE, 1.5).unwrap();
    let ears = |position| {
        let samples = run(&mut knocked(&solid, position).0, 0.2);
        [0, 1].map(|side| decibels(Take::channel(&samples, side, 2, RATE).rms()))
    };
    let (near, far, right) = (ears([0.0, 0.0, -1.0]), ears([0.0, 0.0, -2.0]), ears([2.0, 0.0, 0.0]));
    assert!((near[0] - near[1]).abs() < 0.01 && (near[0] - far[0] - 6.02).abs() < 0.05);
    assert!(right[1] - right[0] > 10.0);
}

#[test]
fn it_sleeps_in_silence_wakes_when_struck_and_never_allocates() {
    let solid = Solid::new(&Shape::plate(), Material::WOOD, 0.6).unwrap();
    let (mut scene, object) = knocked(&solid, [0.0, 0.0, -1.0]);
    let first = run(&mut scene, 1.0);
    assert!(!scene.is_ringing() && first[90_000..].iter().all(|sample| *sample == 0.0));
    let mut again = vec![0.0; 9600];
    let counted = allocation_counter::measure(|| {
        scene.strike(object, [1.0, -0.4, 0.6], [-0.3, 0.5, -0.5].map(|part| part * solid.kilograms() as f32));
        again[..2000].chunks_mut(14).for_each(|block| scene.render(block));
        scene.place(object, [0.0, 0.0, -20.0]);
        scene.render(&mut again[2000..]);
    });
    assert_eq!(counted.count_total, 0);
    assert_eq!(again[..2000], first[..2000]);
}

#[test]
fn abuse_at_any_rate_stays_finite_and_dies_away() {
    let mut luck = fastrand::Rng::with_seed(3);
    for (rate, size) in [(8000.0, 0.5), (44_100.0, 100.0), (48_000.0, 0.01), (192_000.0, 1.0)] {
        let solid = Solid::new(&Shape::bowl(), Material::PLASTIC, size).unwrap();
        let (mut scene, object) = struck(&solid, [0.0; 3], [0.0; 3], [1.0; 3], rate);
        for _ in 0..60 {
            let mut wild = || [0; 3].map(|_| [f32::NAN, 1e30, -3.0, 0.0, 0.2, 8.0][luck.usize(..6)]);
            scene.strike(object, wild(), wild());
            scene.place(object, wild());
            scene.listen_from(wild(), wild());
            assert!(run(&mut scene, 0.004).iter().all(|sample| sample.abs() < 0.9));
        }
        assert!((0..400).any(|_| run(&mut scene, 0.1).iter().all(|sample| *sample == 0.0)), "{rate} Hz");
    }
}

#[test]
fn looking_down_does_not_narrow_the_stereo() {
    let solid = Solid::new(&Shape::cube(), Material::BRONZE, 2.0).unwrap();
    let [level, tilted, straight_down] =
        [[0.0, 0.0, -1.0], [0.0, -2.0, -1.0], [0.0, -1.0, 0.0]].map(|facing| {
            let (mut scene, _) = knocked(&solid, [3.0, 0.0, 0.0]);
            scene.listen_from([0.0; 3], facing);
            let samples = run(&mut scene, 0.3);
            let side = |side| Take::channel(&samples, side, 2, RATE).between(0.2, 0.3).rms();
            decibels(side(1) / side(0))
        });
    assert!(level > 10.0 && (tilted - level).abs() < 0.1 && (straight_down - level).abs() < 0.1);
}

#[test]
fn a_bar_is_heard_whichever_side_is_struck() {
    let bar = Solid::new(&Shape::bar(), Material::BRONZE, 1.5).unwrap();
    let [top, side] = [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|out: [f32; 3]| {
        let (mut scene, _) = struck(&bar, [0.0, 0.0, -1.0], out, out.map(|part| -part), RATE);
        left(&run(&mut scene, 0.4)).between(0.2, 0.4).rms()
    });
    assert!(decibels(side / top).abs() < 10.0, "{side} and {top}");
}
