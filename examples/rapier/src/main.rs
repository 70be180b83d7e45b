//! Drops five solids on a floor in Rapier, and writes what they sound like.
//!
//! `cargo run --release -p sproing-rapier-example -- drop.wav`

use std::error::Error;

use rapier3d::prelude::*;
use sproing_core::solids::{Material, Scene, Shape, Solid};

const RATE: u32 = 48_000;
/// Frames in each step of the physics.
const STEP_FRAMES: u32 = 200;
const SECONDS: u32 = 6;
/// In m/s. A smaller change of speed is only a body resting or rolling.
const GENTLEST_KNOCK: f32 = 0.12;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).unwrap_or("drop.wav".into());
    let (samples, knocks) = drop_things()?;
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: RATE,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut wav = hound::WavWriter::create(&path, format)?;
    for sample in samples {
        wav.write_sample(sample)?;
    }
    wav.finalize()?;
    println!("{knocks} knocks, {SECONDS} s, in {path}");
    Ok(())
}

/// Stereo samples, and how many knocks they hold.
fn drop_things() -> Result<(Vec<f32>, usize), Box<dyn Error>> {
    let mut world = PhysicsWorld::new();
    world.integration_parameters.dt = STEP_FRAMES as f32 / RATE as f32;
    world.insert(
        RigidBodyBuilder::fixed().translation(-Vector::Y),
        ColliderBuilder::cuboid(50.0, 1.0, 50.0).restitution(0.5),
    );
    let mut scene = Scene::new(RATE.into());
    scene.listen_from([0.0, 1.6, 2.2], [0.0, -0.3, -1.0]);

    // Each has one stand-in for how it sounds, and another for how it moves.
    let kinds = [
        (Shape::bell(), Material::BRONZE, ColliderBuilder::cone(0.475, 0.5)),
        (Shape::bar(), Material::WOOD, ColliderBuilder::cuboid(0.5, 0.07, 0.1)),
        (Shape::bowl(), Material::GLASS, ColliderBuilder::cylinder(0.24, 0.5)),
        (Shape::plate(), Material::STEEL, ColliderBuilder::cuboid(0.5, 0.06, 0.375)),
        (Shape::cube(), Material::PLASTIC, ColliderBuilder::cuboid(0.5, 0.5, 0.5)),
    ];
    let mut things = Vec::new();
    for (number, (shape, material, collider)) in (0_u8..).zip(kinds) {
        let solid = Solid::new(&shape, material, 1.0)?;
        let number = f32::from(number);
        let place = Vector::new(1.4 * (number - 2.0), 1.2 + 1.5 * number, 0.0);
        let body = RigidBodyBuilder::dynamic().translation(place).rotation(Vector::new(0.3, number, 0.4));
        let (body, collider) = world.insert(body, collider.mass(solid.kilograms() as f32).restitution(0.5));
        things.push((body, collider, scene.add(&solid, place.to_array())));
    }

    let mut samples = vec![0.0; (2 * RATE * SECONDS) as usize];
    let mut knocks = 0;
    for block in samples.chunks_mut(2 * STEP_FRAMES as usize) {
        world.step();
        for &(body, collider, object) in &things {
            let body = &world.bodies[body];
            scene.place(object, body.translation().to_array());
            if body.is_sleeping() {
                continue;
            }
            for pair in world.narrow_phase.contact_pairs_with(collider) {
                let Some((_, contact)) = pair.find_deepest_contact() else { continue };
                // Rapier's impulse pushes the second of the pair, and is in the world's coordinates.
                let (point, sign) = if pair.collider1 == collider {
                    (contact.local_p1, -1.0)
                } else {
                    (contact.local_p2, 1.0)
                };
                let impulse = body.rotation().inverse() * pair.total_impulse() * sign;
                if impulse.length() > GENTLEST_KNOCK * body.mass() {
                    scene.strike(object, point.to_array(), impulse.to_array());
                    knocks += 1;
                }
            }
        }
        scene.render(block);
    }
    Ok((samples, knocks))
}

#[test]
fn nothing_sounds_until_the_first_thing_lands() {
    let (samples, knocks) = drop_things().unwrap();
    let landing = samples.iter().position(|sample| sample.abs() > 1e-4).unwrap() as f64 / f64::from(2 * RATE);
    // The bell's rim is between 0.5 and 0.73 m up, by how it is tilted.
    let fall = |metres: f64| (2.0 * metres / 9.81).sqrt();
    assert!((fall(0.5)..fall(0.73)).contains(&landing), "{landing} s");
    assert!(knocks >= 10 && samples.iter().any(|sample| sample.abs() > 0.1), "{knocks} knocks");
}
