//! `sproing render`.

use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, anyhow, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use sproing_core::analysis;
use sproing_core::{Command, Program};
use sproing_files::render::Rendering;
use sproing_files::wav::{Format, Writer};
use sproing_files::{MAX_BYTES, count, midi};
use sproing_host::Score;

use crate::input;
use crate::output::{self, Destination, warn};

const USUAL_SECONDS: f64 = 4.0;
const BAR_DELAY: Duration = Duration::from_millis(300);
const BAR_STEPS: f32 = 1000.0;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
#[command(after_help = "With neither --note nor --midi, the patch is struck once at its own speed.")]
pub struct Options {
    /// A patch file, a preset's name, or - for standard input
    patch: String,
    /// The WAV file to write. It has as many channels as the microphones use, from 2 to 8
    #[arg(short, long, value_name = "OUT.wav")]
    output: PathBuf,
    /// Hold one key throughout: a MIDI note number (60) or a name (C4, F#3, Bb2)
    #[arg(long, value_name = "N", value_parser = note, conflicts_with = "midi", allow_hyphen_values = true)]
    note: Option<u8>,
    /// How hard to play: from 0 to 1, or as MIDI counts it, from 2 to 127
    #[arg(long, value_name = "V", value_parser = velocity, default_value = "0.8", conflicts_with = "midi", allow_hyphen_values = true)]
    velocity: f32,
    /// Play a Standard MIDI File on 16 voices. Channel 10 (drums) is left out, unless it has all the notes
    #[arg(long, value_name = "FILE")]
    midi: Option<PathBuf>,
    /// The length of the WAV, up to 3600 [default: 4, or the MIDI file and its last notes' ring]
    #[arg(long, value_name = "S", value_parser = seconds, allow_hyphen_values = true)]
    seconds: Option<f64>,
    /// The sample rate, from 8000 to 384000
    #[arg(long, value_name = "HZ", default_value = "48000", value_parser = clap::value_parser!(u32).range(8000..=384_000))]
    rate: u32,
    /// Bits in each sample
    #[arg(long, default_value = "24", value_parser = PossibleValuesParser::new(["16", "24"]).try_map(|bits| bits.parse::<u16>()))]
    bits: u16,
}

pub fn run(options: &Options) -> Result<String> {
    let path = &options.output;
    for source in [Some(Path::new(&options.patch)), options.midi.as_deref()].into_iter().flatten() {
        output::spare(source, path)?;
    }
    let (patch, program) = input::instrument(&options.patch)?;
    let score = score(options)?;
    if !patch.natural_speed {
        warn_of_moved_notes(&program, &score, options.rate);
    } else if options.note.is_some() || options.midi.is_some() {
        warn("The patch has natural_speed set, so every note plays at its own pitch.");
    }
    let summary = format!("{}, {:.2} s\n", count(score.notes(), "note"), score.seconds);

    let rings_on = options.midi.is_some() && options.seconds.is_none();
    let rendering = Rendering::new(&program, score, options.rate, rings_on);
    let format = Format { channels: rendering.channels(), rate: options.rate, bits: options.bits };
    write(rendering, format, path).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(summary)
}

fn score(options: &Options) -> Result<Score> {
    let Some(path) = &options.midi else {
        let velocity = options.velocity;
        let command = options.note.map_or(Command::Strike { velocity }, |note| Command::NoteOn {
            channel: 0,
            note,
            velocity,
        });
        return Ok(Score { events: vec![(0.0, command)], seconds: options.seconds.unwrap_or(USUAL_SECONDS) });
    };
    let midi::Reading { mut score, warnings } = midi::read(&input::bytes(path, MAX_BYTES)?)
        .map_err(|cause| anyhow!("{}: {cause}", path.display()))?;
    warnings.iter().for_each(|warning| warn(warning));
    if let Some(seconds) = options.seconds {
        score.events.retain(|(time, _)| *time < seconds);
        score.seconds = seconds;
    }
    Ok(score)
}

fn warn_of_moved_notes(program: &Program, score: &Score, rate: u32) {
    let is_moved: Vec<bool> =
        (0..128).map(|note| analysis::sounding_note(program, note, rate.into()) != note).collect();
    let moved = score.events.iter().filter(
        |(_, command)| matches!(command, Command::NoteOn { note, .. } if is_moved[usize::from(*note)]),
    );
    if let moved @ 1.. = moved.count() {
        warn(&format!("Out of the patch's range, and moved by octaves: {}.", count(moved, "note")));
    }
}

fn write(mut rendering: Rendering, format: Format, path: &Path) -> Result<()> {
    format.check_length(rendering.most_frames()).map_err(Error::msg)?;
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
    let destination = Destination::open(path)?;
    let mut wav = Writer::new(BufWriter::new(destination.file()), format).map_err(Error::msg)?;
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left")?;
    let (bar, start) = (ProgressBar::new(BAR_STEPS as u64).with_style(style), Instant::now());
    while let Some(block) = rendering.next_block() {
        wav.write(block).map_err(Error::msg)?;
        ensure!(!INTERRUPTED.load(Ordering::Relaxed), "interrupted");
        if start.elapsed() > BAR_DELAY {
            bar.set_position((rendering.progress() * BAR_STEPS) as u64);
        }
    }
    bar.finish_and_clear();
    wav.finish().map_err(Error::msg)?;
    Ok(destination.keep()?)
}

fn note(text: &str) -> Result<u8, &'static str> {
    let named = || {
        let (letter, rest) = text.split_at_checked(1)?;
        let step = "C.D.EF.G.A.B".find(&letter.to_uppercase()).filter(|_| letter != ".")? as i32;
        let (shift, octave) = match rest.split_at_checked(1)? {
            ("#", octave) => (1, octave),
            ("b", octave) => (-1, octave),
            _ => (0, rest),
        };
        u8::try_from(12 * (i32::from(octave.parse::<i8>().ok()?) + 1) + step + shift).ok()
    };
    text.parse()
        .ok()
        .or_else(named)
        .filter(|&note| note < 128)
        .ok_or("give a number from 0 to 127, or a name such as C4")
}

fn velocity(text: &str) -> Result<f32, &'static str> {
    match (text.parse::<u8>(), text.parse::<f32>()) {
        (Ok(steps @ 2..=127), _) => Ok(f32::from(steps) / 127.0),
        (_, Ok(share @ 0.0..=1.0)) => Ok(share),
        _ => Err("give a number from 0 to 1, or a whole number from 2 to 127"),
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= midi::MAX_SECONDS);
    seconds.ok_or("give a number above 0 and up to 3600, which is an hour")
}
