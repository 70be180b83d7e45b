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

/// A slanting blow off to one side, which rings many modes.
fn knock(scene: &mut Scene, object: ObjectId, solid: &Solid) {
    scene.strike(object, [1.0, -0.4, 0.6], [-0.3, 0.5, -0.5].map(|part| part * solid.kilograms() as f32));
}

fn knocked(solid: &Solid, position: [f32; 3]) -> (Scene, ObjectId) {
    let mut scene = Scene::new(RATE);
    let object = scene.add(solid, position);
    knock(&mut scene, object, solid);
    (scene, object)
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
    let mut random = fastrand::Rng::with_seed(1);
    for shape in shapes() {
        for material in [Material::BRONZE, Material::WOOD] {
            let solid = Solid::new(&shape, material, 1.5).unwrap();
            let mut pitches = 0;
            for _ in 0..8 {
                let [point, kick] = [1.5, 1.0].map(|range| [0; 3].map(|_| range * (random.f32() - 0.5)));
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
fn changing_level_again_and_again_while_the_listener_moves_does_not_click() {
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
    }
}

/// An object straight ahead, on a coarse mesh or the finest. Switching level of detail changes its mesh and leaves
/// its gain alone, so a run with a change can be held against one without.
struct Change {
    solid: Solid,
    metres: f32,
    starts_coarse: bool,
    name: String,
}

impl Change {
    /// To and from each coarse mesh, for each shape at a size that rings near middle C and at one that booms.
    fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for (index, shape) in shapes().iter().enumerate() {
            for size in [1.5, 6.0] {
                let solid = Solid::new(shape, Material::BRONZE, size).unwrap();
                for metres in [METRES[1], METRES[2]] {
                    for starts_coarse in [false, true] {
                        let name = format!(
                            "shape {index} of {size} m at {metres} m, coarse at first: {starts_coarse}"
                        );
                        all.push(Self { solid: solid.clone(), metres, starts_coarse, name });
                    }
                }
            }
        }
        all
    }

    /// Strikes it, chooses its mesh again after `seconds`, and goes on for 0.2 s more.
    fn play(&self, [is_coarse_before, is_coarse_after]: [bool; 2], seconds: f64) -> Take {
        let mut scene = Scene::new(RATE);
        scene.set_level_of_detail(is_coarse_before);
        let object = scene.add(&self.solid, [0.0, 0.0, -self.metres]);
        knock(&mut scene, object, &self.solid);
        let mut samples = run(&mut scene, seconds);
        scene.set_level_of_detail(is_coarse_after);
        samples.extend(run(&mut scene, 0.2));
        left(&samples)
    }

    fn changed_at(&self, seconds: f64) -> Take {
        self.play([self.starts_coarse, !self.starts_coarse], seconds)
    }
}

#[test]
fn a_change_of_level_keeps_the_loudness_of_the_same_strike_with_no_change() {
    // Overtones beat, and differently on each mesh, so each stretch is averaged over changes at many moments.
    let moments: Vec<f64> = (0..12).map(|index| 0.1 + 0.0137 * f64::from(index)).collect();
    // The first is the middle of the cross-fade, the second all of it, and the third what follows.
    let stretches = [(0.013, 0.023), (0.0, 0.035), (0.035, 0.135)];
    let mut mid_fade = Vec::new();
    for change in Change::all() {
        let unchanged = change.play([change.starts_coarse; 2], 0.3);
        let changed: Vec<Take> = moments.iter().map(|&moment| change.changed_at(moment)).collect();
        let differences = stretches.map(|(from, to)| {
            let power = |take: &Take, moment: f64| take.between(moment + from, moment + to).rms().powi(2);
            let found: f64 = changed.iter().zip(&moments).map(|(take, &moment)| power(take, moment)).sum();
            let expected: f64 = moments.iter().map(|&moment| power(&unchanged, moment)).sum();
            decibels((found / expected).sqrt())
        });
        let [middle, fade, after] = differences;
        assert!(
            middle.abs() < 2.5 && fade.abs() < 1.5 && after.abs() < 3.0,
            "{differences:?} dB: {}",
            change.name
        );
        mid_fade.push(middle);
    }
    let mean = mid_fade.iter().sum::<f64>() / mid_fade.len() as f64;
    assert!(mean.abs() < 0.5, "the middle of a cross-fade is {mean} dB out on average");
}

#[test]
fn a_change_of_level_adds_no_click_or_second_strike_in_any_band() {
    const MOMENT: f64 = 0.3;
    for change in Change::all() {
        let [changed, fine, coarse] =
            [change.changed_at(MOMENT), change.play([false; 2], MOMENT), change.play([true; 2], MOMENT)]
                .map(|take| take.between(MOMENT - 0.005, MOMENT + 0.06));
        let excess = decibels(changed.peak() / fine.peak().max(coarse.peak()));
        assert!(excess < 2.0, "the peak is {excess} dB too high: {}", change.name);
        for hz in [500.0, 1000.0, 2000.0, 4000.0, 8000.0, 16_000.0] {
            // The new mesh shares the overtones' power among its modes in its own way, so one band may gain some.
            let excess = decibels(changed.peak_above(hz) / fine.peak_above(hz).max(coarse.peak_above(hz)));
            assert!(excess < 15.0, "{excess} dB too much above {hz} Hz: {}", change.name);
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
        knock(&mut scene, object, &solid);
        for block in again[..2000].chunks_mut(14) {
            scene.render(block);
        }
        scene.place(object, [0.0, 0.0, -20.0]);
        scene.render(&mut again[2000..]);
    });
    assert_eq!(counted.count_total, 0);
    assert_eq!(again[..2000], first[..2000]);
}

#[test]
fn abuse_at_any_rate_dies_away_and_leaves_no_trace() {
    let mut random = fastrand::Rng::with_seed(3);
    for (rate, size) in [(8000.0, 0.5), (44_100.0, 100.0), (48_000.0, 0.01), (192_000.0, 1.0)] {
        let solid = Solid::new(&Shape::bowl(), Material::PLASTIC, size).unwrap();
        let (mut scene, object) = struck(&solid, [0.0; 3], [0.0; 3], [1.0; 3], rate);
        for _ in 0..60 {
            let mut wild = || [0; 3].map(|_| [f32::NAN, 1e30, -3.0, 0.0, 0.2, 8.0][random.usize(..6)]);
            scene.strike(object, wild(), wild());
            scene.place(object, wild());
            scene.listen_from(wild(), wild());
            assert!(run(&mut scene, 0.004).iter().all(|sample| sample.is_finite()));
        }
        assert!((0..400).any(|_| run(&mut scene, 0.1).iter().all(|sample| *sample == 0.0)), "{rate} Hz");

        // This gives the limiter time to recover too.
        run(&mut scene, 10.0);
        assert!(!scene.is_ringing(), "{rate} Hz");
        let mut fresh = Scene::new(rate);
        let fresh_object = fresh.add(&solid, [0.0; 3]);
        let [abused, fresh] = [(scene, object), (fresh, fresh_object)].map(|(mut scene, object)| {
            scene.place(object, [0.0, 0.0, -2.0]);
            scene.listen_from([0.0; 3], [0.0, 0.0, -1.0]);
            knock(&mut scene, object, &solid);
            left(&run(&mut scene, 0.02)).peak()
        });
        assert!((abused - fresh).abs() <= 0.01 * fresh, "{abused} and {fresh} at {rate} Hz");
    }
}

#[test]
fn loudness_follows_the_kick_up_to_a_hundred_metres_a_second_and_no_further() {
    let solid = Solid::new(&Shape::bowl(), Material::PLASTIC, 1.0).unwrap();
    // It is so far away that the limiter has nothing to do.
    let [firm, hardest, absurd] = [1.0, 100.0, 1e20].map(|speed| {
        let (mut scene, _) = struck(&solid, [0.0, 0.0, -1000.0], [0.5, 0.2, 0.0], [-speed, 0.0, 0.0], RATE);
        left(&run(&mut scene, 0.02)).peak()
    });
    assert!((decibels(hardest / firm) - 40.0).abs() < 0.01 && decibels(absurd / hardest).abs() < 0.01);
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

#[test]
fn every_level_keeps_the_loudest_partial_of_the_finest() {
    let mut random = fastrand::Rng::with_seed(2);
    for (index, shape) in shapes().iter().enumerate() {
        let solid = Solid::new(shape, Material::GLASS, 1.5).unwrap();
        for _ in 0..6 {
            let [point, kick] = [1.5, 1.0].map(|range| [0; 3].map(|_| range * (random.f32() - 0.5)));
            let [finest, coarser @ ..] = METRES.map(|metres| {
                let take = left(&run(&mut struck(&solid, [0.0, 0.0, -metres], point, kick, RATE).0, 0.4));
                (take.partials(0.1)[0].hz, take, metres)
            });
            let (hz, finest, _) = finest;
            for (_, take, metres) in coarser {
                let change = decibels(take.amplitude_at(hz) * f64::from(metres) / finest.amplitude_at(hz));
                assert!(change.abs() < 2.0, "shape {index} at {metres} m: {change} dB at {hz} Hz");
            }
        }
    }
}
