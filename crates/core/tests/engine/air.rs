//! The box of particles.

use sproing_core::sim::air::{Air, AirSettings, PLAYED_STEPS, Piston, STEP, STRENGTH};
use sproing_test_audio::{Take, cents};

const COLD: AirSettings = AirSettings { particles: 2000, temperature: 0.0, loss: 0.3, mics: [0.25, 0.72] };

fn started(settings: AirSettings, piston: Piston) -> Air {
    let mut air = Air::new(settings);
    air.start(piston);
    air
}

/// The first microphone's trace.
fn trace(air: &mut Air, steps: usize) -> Take {
    Take { samples: (0..steps).map(|_| air.step()[0] / STRENGTH).collect(), rate: PLAYED_STEPS as f64 }
}

#[test]
fn cold_air_carries_a_pulse_at_the_speed_of_theory() {
    let gap: f32 = 0.9;
    let theory = (3.0 / 8.0 * gap * gap * (3.0 - (1.0 - gap) / gap)).sqrt();
    for particles in [200, 300, 700, 2000, 20_000] {
        for mics in [[0.25, 0.72], [0.1, 0.26], [0.64, 0.8]] {
            let mut air = started(AirSettings { particles, mics, ..COLD }, Piston::Pulse);
            let step = |_| {
                air.step();
                air.delay()
            };
            let delay = (0..2000).find_map(step).unwrap();
            assert!(air.noisiness() < 0.01);
            let speed = (mics[1] - mics[0]) * air.size().x / delay;
            assert!((speed / theory - 1.0).abs() < 0.01, "{particles} particles, {mics:?}: {speed}");
            assert!((air.particles().len() as f32 / particles as f32 - 1.0).abs() < 0.02);
        }
    }
}

#[test]
fn the_marked_particle_only_moves_to_and_fro() {
    let mut air = started(AirSettings { loss: 1.0, ..COLD }, Piston::Pulse);
    let marked = air.marked();
    let mut shift = || {
        air.step();
        air.particles()
            .into_iter()
            .find(|it| it.0 == marked)
            .map(|(_, [position, _, home], _)| position.x - home.x)
            .unwrap()
    };
    let path: Vec<f32> = (0..300).map(|_| shift()).collect();
    let farthest = path.iter().copied().fold(0.0, f32::max);
    assert!(
        (0.03..0.09).contains(&farthest) && path[220].abs() < 0.1 * farthest,
        "{farthest}, then {}",
        path[220]
    );
}

#[test]
fn the_far_wall_takes_its_share_of_an_echo() {
    for loss in [0.0, 0.3, 0.7] {
        let mut air = started(AirSettings { loss, mics: [0.4, 0.8], ..COLD }, Piston::Pulse);
        let crossing = (air.size().x / 0.9367 / STEP) as usize;
        let [out, back] = [crossing * 13 / 10, crossing]
            .map(|steps| trace(&mut air, steps))
            .map(|take| take.rms().powi(2) * take.samples.len() as f64);
        assert!((back / out - f64::from(1.0 - loss)).abs() < 0.08, "{loss}: {}", back / out);
    }
}

#[test]
fn a_tone_and_the_soundboard_are_heard_at_a3() {
    for piston in [Piston::Tone, Piston::Soundboard] {
        let take = trace(&mut started(AirSettings { particles: 500, loss: 1.0, ..COLD }, piston), 6000)
            .between(0.05, 0.375);
        assert!(cents(take.pitch_hz(), 220.0).abs() < 3.0);
        assert_eq!(take.partials(30.0).len() > 1, piston == Piston::Soundboard);
    }
}

#[test]
fn heat_melts_it_and_buries_the_signal_less_the_more_particles_there_are() {
    let noise = |particles| {
        let mut air = Air::new(AirSettings { particles, temperature: 0.15, ..COLD });
        let noise = trace(&mut air, 900).between(0.01, 0.056).rms();
        let strayed = air
            .particles()
            .into_iter()
            .filter(|(_, [position, _, home], _)| position.distance(*home) > 1.8)
            .count();
        assert!(strayed > particles as usize * 3 / 4, "{strayed} of {particles}");
        noise
    };
    let (few, many) = (noise(500), noise(8000));
    assert!(many > 1.0 && few > 1.5 * many, "{few} and {many}");
}

#[test]
fn no_particle_ever_leaves_the_box() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut air = Air::new(COLD);
    for _ in 0..40 {
        let particles = [200, 1000][random.usize(..2)];
        let temperature = [0.0, 0.001, 0.15, 3.0][random.usize(..4)];
        air.set(AirSettings { particles, temperature, loss: [0.0, 0.3, 1.0][random.usize(..3)], ..COLD });
        air.start([Piston::Pulse, Piston::Tone][random.usize(..2)]);
        for _ in 0..100 {
            let far = air.size() + glam::Vec2::X * air.shifts()[1];
            air.step();
            let near = glam::Vec2::X * air.shifts()[0];
            assert!(
                air.particles()
                    .into_iter()
                    .all(|(_, [position, ..], _)| position.clamp(near, far) == position)
            );
        }
    }
}
