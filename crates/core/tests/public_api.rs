//! Uses each documented item of the crate as a program outside it would.
//!
//! These items are stable, so this file only grows. If a change breaks it, the change breaks users too.
//! Expected values come from the items' documentation and from the theory of one mass on a spring.

use std::error::Error;
use std::f64::consts::TAU;
use std::fmt::Debug;
use std::hash::Hash;

use serde_json::{from_value, json, to_value};
use sproing_core::solids::{Material, ObjectId, Scene, Shape, Solid, SolidError};
use sproing_core::{
    Body, Bow, Command, Engine, Exciter, Hammer, Macro, Mallet, Mass, Method, Mic, Mode, Note, Patch,
    PatchError, Plectrum, Program, Room, Route, Sense, Signal, Spring, Strings, Target, Tuning, compile,
    modes, presets,
};

const RATE: f64 = 48_000.0;
const ALONG: [f64; 3] = [1.0, 0.0, 0.0];
const KILOGRAMS: f64 = 0.001;
const OWN_HZ: f64 = 220.0;
const STIFFNESS: f64 = KILOGRAMS * (TAU * OWN_HZ) * (TAU * OWN_HZ);
/// The index of the free mass in [`one_mass`].
const BALL: u32 = 1;
const A4: Command = Command::NoteOn { channel: 0, note: 69, velocity: 0.8 };
const STRIKE: Command = Command::Strike { velocity: 0.8 };

fn one_mass() -> Patch {
    let mut patch = Patch::new("One mass");
    patch.masses = vec![Mass::anchor("wall", [0.0; 3]), Mass::free("ball", ALONG, KILOGRAMS)];
    patch.springs = vec![Spring::new("wall", "ball", STIFFNESS)];
    patch.damping = 3.0;
    patch.exciters = vec![Mallet::new("ball", ALONG).into()];
    patch.mics = vec![Mic::new("ball", [2.0, 0.0, 0.0])];
    patch
}

fn engine_after(commands: &[Command]) -> Engine {
    let mut engine = Engine::new(&compile(&one_mass()).unwrap(), RATE, 4);
    for &command in commands {
        engine.apply(command);
    }
    engine
}

/// Renders half a second, and returns the left channel's second half, in which any glide is over.
fn listen(engine: &mut Engine) -> Vec<f32> {
    let frames = RATE as usize / 2;
    let mut interleaved = vec![0.0; frames * engine.channels()];
    engine.render(&mut interleaved);
    interleaved.into_iter().step_by(engine.channels()).skip(frames / 2).collect()
}

fn peak(samples: &[f32]) -> f64 {
    samples.iter().map(|sample| f64::from(sample.abs())).fold(0.0, f64::max)
}

/// The pitch of a pure tone, from its upward zero crossings.
fn pitch_hz(samples: &[f32]) -> f64 {
    let crossings: Vec<usize> =
        (1..samples.len()).filter(|&at| samples[at - 1] < 0.0 && samples[at] >= 0.0).collect();
    let swings = crossings.len() - 1;
    RATE * swings as f64 / (crossings[swings] - crossings[0]) as f64
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found / expected - 1.0).abs() < share, "{found} is not within {share} of {expected}");
}

/// The compiler checks these bounds. What the traits do is checked by the tests below.
const _: () = {
    const fn shared<T: Send + Sync + Unpin + 'static>() {}
    const fn cloned<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
    const fn compared<T: PartialEq + Clone + Debug + Send + Sync + Unpin + 'static>() {}
    const fn copied<T: Copy + PartialEq + Debug + Send + Sync + Unpin + 'static>() {}
    const fn error<T: Error + Clone + Eq + Send + Sync + Unpin + 'static>() {}
    const fn choice<T: Default + Eq>() {}
    const fn key<T: Hash + Eq>() {}
    shared::<(Engine, Scene)>();
    cloned::<(Program, Shape, Solid)>();
    compared::<(Patch, Mass, Spring, Mic, Mode, Exciter, Mallet, Plectrum, Bow, Strings)>();
    copied::<(Command, Method, Material, ObjectId)>();
    error::<PatchError>();
    error::<SolidError>();
    choice::<Method>();
    key::<ObjectId>();
};

/// Checks a value's JSON both ways. It is a macro so that this file need not name `serde`'s traits.
macro_rules! assert_json {
    ($type:ty, $value:expr, $json:tt) => {
        assert_eq!(to_value(&$value).unwrap(), json!($json));
        assert_eq!(from_value::<$type>(json!($json)).unwrap(), $value);
    };
}

#[test]
fn a_patch_has_these_defaults_and_fields() {
    assert_eq!(Patch::VERSION, 1);
    assert_eq!(Method::default(), Method::Springs);
    let mut patch = Patch::new("");
    assert_eq!(from_value::<Patch>(json!({ "version": 1, "masses": [], "springs": [] })).unwrap(), patch);
    assert_eq!([patch.damping, patch.internal_friction, patch.decay_tracking], [0.0, 0.0, 1.0]);

    patch.version = Patch::VERSION;
    patch.name = "All".to_owned();
    patch.damping = 2.0;
    patch.internal_friction = 1e-6;
    patch.decay_tracking = 0.5;
    patch.natural_speed = true;
    patch.engine = Method::Modes;
    patch.gravity = Some([0.0, -9.81, 0.0]);
    patch.supported = true;
    patch.full_scale = Some(0.1);
    patch.faces = vec![["a", "b", "c"].map(String::from)];
    assert_json!(Patch, patch, {
        "version": 1, "name": "All", "masses": [], "springs": [], "exciters": [], "mics": [],
        "damping": 2.0, "internal_friction": 1e-6, "decay_tracking": 0.5, "natural_speed": true,
        "engine": "modes", "gravity": [0.0, -9.81, 0.0], "supported": true, "full_scale": 0.1,
        "faces": [["a", "b", "c"]]
    });
    assert_json!(Method, Method::Springs, "springs");
}

#[test]
fn masses_springs_and_microphones_hold_what_they_are_given() {
    let Mass { id, position, mass, fixed, .. } = Mass::free("ball", ALONG, 2.0);
    assert_eq!((id.as_str(), position, mass, fixed), ("ball", ALONG, Some(2.0), false));
    assert_json!(Mass, Mass::anchor("wall", ALONG), { "id": "wall", "position": ALONG, "fixed": true });

    let Spring { from, to, stiffness, rest_length, contact, .. } = Spring::new("a", "b", 5.0);
    assert_eq!((from.as_str(), to.as_str(), stiffness, rest_length, contact), ("a", "b", 5.0, None, false));
    assert_eq!(Spring::new("a", "b", 5.0).with_rest_length(0.5).rest_length, Some(0.5));
    assert_json!(Spring, Spring::contact("a", "b", 5.0, 0.5), {
        "from": "a", "to": "b", "stiffness": 5.0, "rest_length": 0.5, "contact": true
    });

    let Mic { mass, position, channel, gain, surface, .. } = Mic::new("ball", ALONG);
    assert_eq!((mass.as_str(), position, channel, gain, surface), ("ball", ALONG, None, 1.0, false));
    assert_json!(Mic, Mic::new("a", ALONG).on_channel(7), {
        "mass": "a", "position": ALONG, "channel": 7, "gain": 1.0
    });
}

#[test]
fn exciters_hold_what_they_are_given() {
    let Mallet { mass, direction, hardness, noise, impulse, .. } = Mallet::new("a", ALONG);
    assert_eq!((mass.as_str(), direction, hardness, noise, impulse), ("a", ALONG, 0.5, 0.0, None));
    let Plectrum { mass, direction, hardness, force, .. } = Plectrum::new("a", ALONG);
    assert_eq!((mass.as_str(), direction, hardness, force), ("a", ALONG, 0.5, None));
    let Bow { mass, direction, pressure, speed, .. } = Bow::new("a", ALONG);
    assert_eq!((mass.as_str(), direction, pressure, speed), ("a", ALONG, 0.5, None));
    let Strings { mass, direction, .. } = Strings::new("a", ALONG);
    assert_eq!((mass.as_str(), direction), ("a", ALONG));

    let mallet = Mallet::new("a", ALONG);
    let plectrum = Plectrum::new("a", ALONG);
    let bow = Bow::new("a", ALONG);
    let strings = Strings::new("a", ALONG);
    assert_json!(Mallet, mallet, { "mass": "a", "direction": ALONG, "hardness": 0.5, "noise": 0.0 });
    assert_json!(Plectrum, plectrum, { "mass": "a", "direction": ALONG, "hardness": 0.5 });
    assert_json!(Bow, bow, { "mass": "a", "direction": ALONG, "pressure": 0.5 });
    assert_json!(Strings, strings, { "mass": "a", "direction": ALONG });
    for (kind, mut exciter, converted) in [
        ("mallet", Exciter::Mallet(mallet.clone()), Exciter::from(mallet)),
        ("plectrum", Exciter::Plectrum(plectrum.clone()), Exciter::from(plectrum)),
        ("bow", Exciter::Bow(bow.clone()), Exciter::from(bow)),
        ("strings", Exciter::Strings(strings.clone()), Exciter::from(strings)),
    ] {
        assert_eq!(exciter, converted);
        let least = json!({ "kind": kind, "mass": "a", "direction": ALONG });
        assert_eq!(from_value::<Exciter>(least).unwrap(), exciter);
        assert_eq!(to_value(&exciter).unwrap()["kind"], kind);
        let (mass, direction) = exciter.aim_mut();
        mass.push('b');
        direction[1] = 2.0;
        assert_eq!(exciter.aim(), ("ab", [1.0, 2.0, 0.0]));
    }
}

#[test]
fn a_program_knows_its_pitch_rest_shape_and_level() {
    let mut patch = one_mass();
    patch.gravity = Some([9.81, 0.0, 0.0]);
    patch.full_scale = Some(0.25);
    let compiled: Program = compile(&patch).unwrap();
    let program: Program = from_value(to_value(&compiled).unwrap()).unwrap();
    assert_near(program.pitch_hz(), OWN_HZ, 1e-5);
    assert_eq!(program.full_scale(), 0.25);
    let rest: Vec<[f32; 3]> = program.rest_positions().collect();
    assert_eq!(rest[0], [0.0; 3]);
    assert_near(f64::from(rest[1][0]) - 1.0, KILOGRAMS * 9.81 / STIFFNESS, 0.05);
}

#[test]
fn a_patch_error_names_the_part_and_the_field() {
    let mut patch = one_mass();
    patch.masses[1].mass = Some(-1.0);
    let error: PatchError = compile(&patch).unwrap_err();
    assert_eq!((error.part(), error.field()), (Some(("masses", 1)), Some("mass")));
    assert!(error.to_string().starts_with("masses[1]: mass must be between"), "{error}");
    assert_eq!(modes(&patch, 1), Err(error));

    let mut patch = one_mass();
    patch.damping = -1.0;
    let error = compile(&patch).unwrap_err();
    assert_eq!((error.part(), error.field()), (None, Some("damping")));
}

#[test]
fn one_mass_has_one_mode() {
    let found: Vec<Mode> = modes(&one_mass(), 8).unwrap();
    let [mode] = &found[..] else { panic!("{found:?}") };
    assert_near(mode.hz, OWN_HZ, 1e-6);
    assert_near(mode.t60, 1000_f64.ln() / 3.0, 1e-6);
    assert_eq!(mode.shape[0], [0.0; 3]);
    assert_near(KILOGRAMS * f64::from(mode.shape[1][0]).powi(2), 1.0, 1e-5);
    assert_eq!(from_value::<Mode>(to_value(mode).unwrap()).unwrap(), *mode);
}

#[test]
fn each_preset_is_found_by_its_name() {
    let names = "Harp Marimba Bell Pipe Drum Guitar Sitar Violin Glass Bar Gong Rattle Sproing Clavichord \
                 Steel-guitar Cello Piano Vibraphone";
    let all: Vec<Patch> = presets::all();
    for name in names.split(' ') {
        let patch = presets::named(&name.to_uppercase()).unwrap();
        assert_eq!(patch.name, name);
        assert!(all.contains(&patch), "{name}");
    }
    assert!(presets::names().eq(names.to_lowercase().split(' ')));
    assert_eq!(presets::named("kazoo"), None);
    for (name, patch) in [
        ("harp", presets::harp()),
        ("marimba", presets::marimba()),
        ("bell", presets::bell()),
        ("pipe", presets::pipe()),
        ("drum", presets::drum()),
        ("clavichord", presets::clavichord()),
    ] {
        assert_eq!(presets::named(name), Some(patch));
    }
}

#[test]
fn an_engine_has_channels_and_retunes_while_it_rings() {
    let mut engine = engine_after(&[]);
    assert_eq!((engine.channels(), engine.is_ringing()), (2, false));
    engine.apply(STRIKE);
    assert_near(pitch_hz(&listen(&mut engine)), OWN_HZ, 0.001);
    assert!(engine.is_ringing());

    let mut patch = one_mass();
    patch.springs[0].stiffness *= 4.0;
    assert!(engine.retune(&compile(&patch).unwrap()));
    assert_near(pitch_hz(&listen(&mut engine)), 2.0 * OWN_HZ, 0.001);

    patch.mics.push(Mic::new("ball", [3.0, 0.0, 0.0]).on_channel(7));
    let rewired = compile(&patch).unwrap();
    assert!(!engine.retune(&rewired));
    assert_eq!(Engine::new(&rewired, RATE, 1).channels(), 8);
}

#[test]
fn commands_set_the_pitch() {
    for (commands, hz) in [
        (&[A4][..], 440.0),
        (&[A4, Command::Bend { channel: 0, semitones: 12.0 }], 880.0),
        (&[A4, Command::Bend { channel: 1, semitones: 12.0 }], 440.0),
        (&[Command::SlowMotion { speed: 0.5 }, A4], 220.0),
    ] {
        assert_near(pitch_hz(&listen(&mut engine_after(commands))), hz, 0.002);
    }
    assert_json!(Command, Command::Strike { velocity: 0.5 }, { "Strike": { "velocity": 0.5 } });
}

#[test]
fn commands_end_a_note_or_let_it_ring() {
    let level_after = |command: Option<Command>| {
        let mut engine = engine_after(&[A4]);
        engine.render(&mut [0.0; 4800]);
        if let Some(command) = command {
            engine.apply(command);
        }
        peak(&listen(&mut engine))
    };
    let held = level_after(None);
    assert!(held > 0.01);
    // A released note falls by a further 60 dB in 1.4 s, and is heard from a quarter of a second on.
    let released = held * 0.001_f64.powf(0.25 / 1.4);
    assert_near(level_after(Some(Command::NoteOff { channel: 0, note: 69 })), released, 0.15);
    assert_eq!(level_after(Some(Command::Sustain { channel: 0, note: 69 })), held);
    assert!(level_after(Some(Command::Pressure { channel: 0, note: Some(69), amount: 1.0 })) > 2.0 * held);
    assert!(level_after(Some(Command::Pressure { channel: 0, note: None, amount: 1.0 })) > 2.0 * held);
    assert_eq!(level_after(Some(Command::Mute { channel: 0 })), 0.0);
    assert_eq!(level_after(Some(Command::Mute { channel: 1 })), held);
    assert_eq!(level_after(Some(Command::Silence)), 0.0);
}

#[test]
fn a_mass_can_be_plucked_or_driven() {
    let mut engine = engine_after(&[Command::Hold { mass: BALL, displacement: [0.02, 0.0, 0.0] }]);
    assert_eq!(peak(&listen(&mut engine)), 0.0);
    engine.apply(Command::LetGo { mass: BALL });
    assert_near(pitch_hz(&listen(&mut engine)), OWN_HZ, 0.001);

    let mut engine = engine_after(&[Command::Drive { mass: BALL, force: [10.0, 0.0, 0.0], hz: 100.0 }]);
    // The mass's own ring must die away first.
    for _ in 0..4 {
        listen(&mut engine);
    }
    assert_near(pitch_hz(&listen(&mut engine)), 100.0, 0.001);
}

#[test]
fn an_instruments_fields_have_the_names_of_the_patch_format() {
    let mut patch = one_mass();
    let mut note = Note::default();
    (note.near_hz, note.ratio) = (Some(OWN_HZ), 0.5);
    patch.note = note;
    (patch.release, patch.strikes_add, patch.seed, patch.bending) = (None, true, 7, 0.1);
    patch.masses[1].damping = [1.0, 2.0, 3.0];
    (patch.springs[0].friction, patch.springs[0].stepped) = (1e-6, true);
    patch.mics[0].sense = Sense::Acceleration;
    patch.exciters = vec![Hammer::new("ball", ALONG).into()];
    patch.body = Some(Body::new("wall", "board", ALONG));
    patch.room = Some(Room::new(0.25));
    patch.macros = vec![Macro::new("Depth")];
    patch.routes =
        vec![Route::new(Signal::Lfo(5.0), Target::Pitch, 0.5).times(Signal::Macro("Depth".into()))];

    let written = to_value(&patch).unwrap();
    for (path, expected) in [
        ("/note", json!({ "near_hz": OWN_HZ, "ratio": 0.5 })),
        ("/release", json!("none")),
        ("/strikes_add", json!(true)),
        ("/seed", json!(7)),
        ("/bending", json!(0.1)),
        ("/masses/1/damping", json!([1.0, 2.0, 3.0])),
        ("/springs/0/stepped", json!(true)),
        ("/mics/0/sense", json!("acceleration")),
        ("/exciters/0/kind", json!("hammer")),
        ("/body/bridge", json!("wall")),
        ("/room/amount", json!(0.25)),
        ("/macros/0/name", json!("Depth")),
        (
            "/routes/0",
            json!({ "from": { "lfo": 5.0 }, "times": { "macro": "Depth" }, "to": "pitch", "amount": 0.5 }),
        ),
    ] {
        assert_eq!(written.pointer(path), Some(&expected), "{path}");
    }
    assert_eq!(from_value::<Patch>(written).unwrap(), patch);
}

#[test]
fn a_controller_acts_through_a_route_until_it_is_reset() {
    let mut patch = one_mass();
    patch.routes = vec![Route::new(Signal::Controller(1), Target::Pitch, 12.0)];
    let mut engine = Engine::new(&compile(&patch).unwrap(), RATE, 1);
    engine.apply(A4);
    engine.apply(Command::Controller { channel: 0, number: 1, offset: 1.0 });
    assert_near(pitch_hz(&listen(&mut engine)), 880.0, 0.001);
    engine.apply(Command::ResetControllers { channel: 0 });
    assert_near(pitch_hz(&listen(&mut engine)), 440.0, 0.001);
}

#[test]
fn shapes_are_built_in_or_made_of_triangles() {
    let cubic_metres =
        |shape: &Shape| Solid::with_resolution(shape, Material::STEEL, 1.0, 2).unwrap().kilograms() / 7850.0;
    assert_near(cubic_metres(&Shape::cube()), 1.0, 0.01);
    assert_near(cubic_metres(&Shape::bar()), 0.2 / 7.0, 0.01);
    assert_near(cubic_metres(&Shape::plate()), 0.12 * 0.75, 0.01);
    for hollow in [Shape::bowl(), Shape::bell()] {
        assert!((0.03..0.3).contains(&cubic_metres(&hollow)));
    }

    let corners = [[0.0; 3], [9.0, 0.0, 0.0], [0.0, 9.0, 0.0], [0.0, 0.0, 9.0]];
    let pyramid = Shape::new(&corners, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]).unwrap();
    assert_near(cubic_metres(&pyramid), 1.0 / 6.0, 0.02);
    let error: SolidError = Shape::new(&corners, &[]).unwrap_err();
    assert_eq!(error.to_string(), "it has no faces");
}

#[test]
fn a_solid_rings_by_its_material_and_size() {
    let steel = Solid::with_resolution(&Shape::cube(), Material::STEEL, 1.0, 2).unwrap();
    assert_eq!(steel.tetrahedra().next(), Some(5 * 8));
    assert_eq!((steel.tetrahedra().count(), steel.parts()), (3, 1));
    let copy: Solid = from_value(to_value(&steel).unwrap()).unwrap();
    assert_eq!(copy.pitch_hz(), steel.pitch_hz());

    let speed_of_sound = |material: Material| (material.youngs_modulus / material.density).sqrt();
    for (material, pascals, density) in [
        (Material::STEEL, 200e9, 7850.0),
        (Material::BRONZE, 105e9, 8600.0),
        (Material::GLASS, 70e9, 2500.0),
        (Material::WOOD, 5e9, 600.0),
        (Material::PLASTIC, 2.4e9, 1100.0),
        (Material::ALUMINIUM, 69e9, 2700.0),
        (Material::CERAMIC, 70e9, 2400.0),
    ] {
        assert_eq!((material.youngs_modulus, material.density), (pascals, density));
        assert_eq!(from_value::<Material>(to_value(material).unwrap()).unwrap(), material);
        let doubled = steel.recast(material, 2.0).unwrap();
        let ratio = speed_of_sound(material) / speed_of_sound(Material::STEEL) / 2.0;
        assert_near(doubled.pitch_hz(), steel.pitch_hz() * ratio, 1e-9);
        assert_near(doubled.kilograms(), 8.0 * density, 0.01);
    }

    assert_near(steel.retuned(Material::GLASS, 0.5, 700.0).unwrap().pitch_hz(), 700.0, 1e-9);

    let mut own = Material::WOOD;
    own.poissons_ratio = 0.4;
    own.damping = 9.0;
    own.internal_friction = 1e-7;
    let solid = Solid::new(&Shape::bar(), own, 1.0).unwrap();
    let patch = solid.patch("Bar");
    assert_eq!((patch.name.as_str(), patch.damping, patch.internal_friction), ("Bar", 9.0, 1e-7));
    assert_near(modes(&patch, 1).unwrap()[0].hz, solid.pitch_hz(), 0.001);
    let error = solid.recast(own, 0.0).unwrap_err();
    assert_eq!(error.to_string(), "the size must be between 0.01 and 100 metres");
}

/// Strikes a cube that starts in front of the listener, and returns the left and the right channel.
fn knock(arrange: impl Fn(&mut Scene, ObjectId)) -> [Vec<f32>; 2] {
    let cube = Solid::with_resolution(&Shape::cube(), Material::BRONZE, 2.0, 3).unwrap();
    let mut scene = Scene::new(RATE);
    let sleeper = scene.add(&cube, [0.0, 0.0, -9.0]);
    let object = scene.add(&cube, [0.0, 0.0, -2.0]);
    assert_ne!(object, sleeper);
    arrange(&mut scene, object);
    assert!(!scene.is_ringing());
    scene.strike(object, [1.0; 3], [-0.5 * cube.kilograms() as f32, 0.0, 0.0]);
    assert!(scene.is_ringing());
    let mut stereo = vec![0.0; 2 * 4800];
    scene.render(&mut stereo);
    [0, 1].map(|channel| stereo.iter().copied().skip(channel).step_by(2).collect())
}

#[test]
fn a_scene_places_its_objects_round_the_listener() {
    let [left, right] = knock(|_, _| {});
    assert!(peak(&left) > 0.01);
    assert_near(peak(&left), peak(&right), 0.001);

    let [left, right] = knock(|scene, object| scene.place(object, [2.0, 0.0, -1.0]));
    assert!(peak(&right) > 1.5 * peak(&left));
    let [left, right] = knock(|scene, _| scene.listen_from([0.0; 3], [1.0, 0.0, 0.0]));
    assert!(peak(&left) > 1.5 * peak(&right));
}

#[test]
fn without_level_of_detail_distance_changes_only_the_loudness() {
    let far_level = |has_detail: bool| {
        let [left, _] = knock(|scene, object| {
            scene.set_level_of_detail(has_detail);
            scene.place(object, [0.0, 0.0, -200.0]);
        });
        peak(&left)
    };
    let [near, _] = knock(|scene, _| scene.set_level_of_detail(false));
    assert_near(far_level(false), peak(&near) / 100.0, 0.001);
    assert_ne!(far_level(true), far_level(false));
}

#[test]
fn a_tuning_and_a_bows_grip() {
    let mut tuning = Tuning::default();
    (tuning.concert_pitch, tuning.name, tuning.scale) = (220.0, "Fifths".to_owned(), vec![702.0, 1200.0]);
    (tuning.keys, tuning.reference_degree, tuning.reference_hz) = (vec![None, Some(2)], 0, Some(300.0));
    assert_eq!([0, 1].map(|key| tuning.key_hz(key).map(f64::round)), [None, Some(300.0)]);
    let mut patch = presets::named("violin").unwrap();
    patch.tuning = Some(tuning);
    let Exciter::Bow(bow) = &mut patch.exciters[0] else { panic!() };
    bow.grip = Some(0.1);
    assert!(compile(&patch).is_ok());
}
