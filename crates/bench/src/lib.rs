//! What the benchmark needs beside the shipped worklet module: patches compiled into messages for it, the
//! scalar reference to race against, and the air. `bench/toolbox.js` drives it.
// `no_mangle` counts as unsafe because symbols could collide. This module is linked with nothing else.
#![allow(unsafe_code)]

use std::cell::RefCell;

use sproing_core::sim::air::{Air, AirSettings, Piston};
use sproing_core::solids::{Material, Shape, Solid};
use sproing_core::source::{SceneCommand, Snapshot};
use sproing_core::sources::Blueprint;
use sproing_core::sources::scene::PlacedSolid;
use sproing_core::sources::springs::ReferenceVoice;
use sproing_core::{Command, Patch, Program, presets};
use sproing_host::{Message, wire};

#[derive(Default)]
struct Bench {
    bytes: Vec<u8>,
    patch: Option<Patch>,
    program: Option<Program>,
    voices: Vec<ReferenceVoice>,
    samples: Vec<f32>,
    air: Option<Air>,
}

fn compiled(program: &Option<Program>) -> &Program {
    program.as_ref().expect("`compile` comes first")
}

thread_local! {
    static BENCH: RefCell<Bench> = RefCell::default();
}

/// Leaves a reply in the bytes, and returns its length.
fn reply(action: impl FnOnce(&mut Bench) -> Vec<u8>) -> usize {
    BENCH.with_borrow_mut(|bench| {
        bench.bytes = action(bench);
        bench.bytes.len()
    })
}

/// The address of exactly `length` bytes: a request to write, or a reply to read.
#[unsafe(no_mangle)]
pub extern "C" fn bytes(length: usize) -> *mut u8 {
    BENCH.with_borrow_mut(|bench| {
        bench.bytes.resize(length, 0);
        bench.bytes.as_mut_ptr()
    })
}

/// Reads a patch from the JSON in the bytes. Replies with the fault, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn read() -> usize {
    reply(|bench| match serde_json::from_slice(&bench.bytes) {
        Ok(patch) => {
            bench.patch = Some(patch);
            Vec::new()
        }
        Err(error) => error.to_string().into(),
    })
}

/// Replies with the presets' names, one to a line.
#[unsafe(no_mangle)]
pub extern "C" fn preset_names() -> usize {
    reply(|_| presets::names().collect::<Vec<_>>().join("\n").into())
}

/// Builds the preset whose name is in the bytes, in place of a patch that is read.
#[unsafe(no_mangle)]
pub extern "C" fn build_preset() {
    BENCH.with_borrow_mut(|bench| bench.patch = presets::named(&String::from_utf8_lossy(&bench.bytes)));
}

/// Compiles the patch. Replies with the fault, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn compile() -> usize {
    reply(|bench| match sproing_core::compile(bench.patch.as_ref().expect("`read` comes first")) {
        Ok(program) => {
            bench.program = Some(program);
            bench.voices.clear();
            Vec::new()
        }
        Err(error) => error.to_string().into(),
    })
}

/// The pitch of the compiled patch.
#[unsafe(no_mangle)]
pub extern "C" fn pitch_hz() -> f64 {
    BENCH.with_borrow(|bench| compiled(&bench.program).pitch_hz())
}

/// Replies with the message that loads the program into slot 0.
#[unsafe(no_mangle)]
pub extern "C" fn load_message(voices: usize) -> usize {
    reply(|bench| {
        let blueprint = Blueprint::patch(compiled(&bench.program).clone(), voices);
        wire::encode(&Message::Load { slot: 0, blueprint })
    })
}

/// Replies with the message that plays a note in slot 0.
#[unsafe(no_mangle)]
pub extern "C" fn note_message(note: u8) -> usize {
    let command = Command::NoteOn { channel: 0, note, velocity: 1.0 };
    reply(|_| wire::encode(&Message::Command { slot: 0, command }))
}

/// Replies with the message that loads this many bells into slot 0, each a metre in front of the listener.
#[unsafe(no_mangle)]
pub extern "C" fn bells_message(count: usize) -> usize {
    let solid = Solid::new(&Shape::bell(), Material::BRONZE, 1.5).expect("it is in range");
    let blueprint = Blueprint::scene(vec![PlacedSolid { solid, position: [0.0, 0.0, -1.0] }; count]);
    reply(|_| wire::encode(&Message::Load { slot: 0, blueprint }))
}

/// Replies with the message that strikes the first of them.
#[unsafe(no_mangle)]
pub extern "C" fn knock_message() -> usize {
    let knock = SceneCommand::Strike { object: 0, point: [0.5, -0.4, 0.0], kick: [-0.3, 0.0, 0.0] };
    reply(|_| wire::encode(&Message::Command { slot: 0, command: Command::Scene(knock) }))
}

/// Replies with JSON on the snapshot in the bytes.
#[unsafe(no_mangle)]
pub extern "C" fn describe_snapshot() -> usize {
    reply(|bench| {
        let Snapshot { voices, load, voice_limit, .. } = wire::decode(&bench.bytes).expect("a snapshot");
        let ringing = voices.iter().filter(|voice| voice.ringing).count();
        let voice_limit = voice_limit.unwrap_or(voices.len());
        serde_json::json!({ "ringing": ringing, "load": load, "voiceLimit": voice_limit }).to_string().into()
    })
}

/// Fills a box with air, and starts a tone in it.
#[unsafe(no_mangle)]
pub extern "C" fn start_air(particles: u32, temperature: f32) {
    let mut air = Air::new(AirSettings { particles, temperature, loss: 0.3, mics: [0.25, 0.72] });
    air.start(Piston::Tone);
    BENCH.with_borrow_mut(|bench| bench.air = Some(air));
}

/// Steps the air once, and returns what its first microphone hears.
#[unsafe(no_mangle)]
pub extern "C" fn step_air() -> f32 {
    BENCH.with_borrow_mut(|bench| bench.air.as_mut().expect("`start_air` comes first").step()[0])
}

/// Starts a note on the scalar reference, and returns its substeps.
#[unsafe(no_mangle)]
pub extern "C" fn strike(sample_rate: f64, note: u8) -> usize {
    BENCH.with_borrow_mut(|bench| {
        let voice = ReferenceVoice::new(compiled(&bench.program), sample_rate, note);
        let substeps = voice.substeps();
        bench.voices.push(voice);
        substeps
    })
}

/// The address of the next frames of all notes on the scalar reference.
#[unsafe(no_mangle)]
pub extern "C" fn render(frames: usize) -> *const f32 {
    BENCH.with_borrow_mut(|Bench { program, voices, samples, .. }| {
        samples.clear();
        samples.resize(frames, 0.0);
        for voice in voices {
            voice.mix(compiled(program), samples);
        }
        samples.as_ptr()
    })
}
