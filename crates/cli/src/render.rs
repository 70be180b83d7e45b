//! `sproing render`.

use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use sproing_core::analysis;
use sproing_core::{Command, Program};
use sproing_files::patch::PatchFile;
use sproing_files::render::Rendering;
use sproing_files::wav::{Format, Writer};
use sproing_files::{count, scala};
use sproing_host::Score;

use crate::destination::{self, Destination};
use crate::outcome::Outcome;
use crate::terminal::warn;
use crate::{input, recording, values};

const USUAL_SECONDS: f64 = 4.0;
/// A render that is over sooner than this shows no progress bar.
const BAR_DELAY: Duration = Duration::from_millis(300);
const BAR_STEPS: f32 = 1000.0;

/// Ctrl-C only sets this, so that the render can stop by itself and delete its unfinished file.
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
    #[arg(long, value_name = "N", value_parser = values::note)]
    #[arg(conflicts_with = "midi", allow_hyphen_values = true)]
    note: Option<u8>,
    /// How hard to play: from 0 to 1, or as MIDI counts it, from 2 to 127
    #[arg(long, value_name = "V", value_parser = values::velocity, default_value = "0.8")]
    #[arg(conflicts_with = "midi", allow_hyphen_values = true)]
    velocity: f32,
    /// Play a Standard MIDI File on 16 voices. Drums (channel 10, or as the file declares) are left out, unless they are all its notes
    #[arg(long, value_name = "FILE")]
    midi: Option<PathBuf>,
    /// The length of the WAV, up to 3600 [default: 4, or the MIDI file or the input and the ring after it]
    #[arg(long, value_name = "S", value_parser = values::seconds, allow_hyphen_values = true)]
    seconds: Option<f64>,
    /// The sample rate, from 8000 to 384000
    #[arg(long, value_name = "HZ", default_value = "48000")]
    #[arg(value_parser = clap::value_parser!(u32).range(8000..=384_000))]
    rate: u32,
    /// Bits in each sample
    #[arg(long, default_value = "24")]
    #[arg(value_parser = PossibleValuesParser::new(["16", "24"]).try_map(|bits| bits.parse::<u16>()))]
    bits: u16,
    /// Leave out the patch's room
    #[arg(long)]
    dry: bool,
    /// Play a sound into the patch, in place of the strike: a WAV, AIFF, FLAC, MP3 or Ogg Vorbis file of up to 10 minutes. It drives the key of --note, or the keys of --midi while they are down
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The frequency of A4 [default: the patch's, or 440]
    #[arg(long, value_name = "HZ", value_parser = values::concert_pitch, allow_hyphen_values = true)]
    concert_pitch: Option<f64>,
    /// Tune the keys to a Scala scale
    #[arg(long, value_name = "FILE")]
    scl: Option<PathBuf>,
    /// Lay the scale out by a Scala keyboard map
    #[arg(long, value_name = "FILE")]
    kbm: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let path = &options.output;
    destination::refuse_to_overwrite(Path::new(&options.patch), path)?;
    for source in [&options.midi, &options.input, &options.scl, &options.kbm].into_iter().flatten() {
        destination::refuse_to_overwrite(source, path)?;
    }

    let (patch, mut program) = input::playable(&options.patch, tuned_patch(options)?)?;
    let incoming = match &options.input {
        Some(_) if analysis::has_strings(&program) => {
            bail!("a clavichord's strings are damped, so no sound can drive them")
        }
        Some(input) => recording::read(input, options.rate)?,
        None => Vec::new(),
    };
    if options.dry {
        program = analysis::without_room(program);
    }
    let mut score = match &options.midi {
        Some(midi) => midi_score(midi, options.seconds)?,
        None => one_note_score(options),
    };
    if options.input.is_some() && options.seconds.is_none() {
        let seconds = incoming.len() as f64 / f64::from(options.rate);
        score.seconds = if options.midi.is_some() { score.seconds.max(seconds) } else { seconds };
    }
    if !patch.natural_speed {
        warn_of_moved_notes(&program, &score, options.rate);
    } else if options.note.is_some() || options.midi.is_some() {
        warn("The patch has natural_speed set, so every note plays at its own pitch.");
    }
    let report = format!("{}, {:.2} s\n", count(score.notes(), "note"), score.seconds);

    let rings_on = (options.midi.is_some() || options.input.is_some()) && options.seconds.is_none();
    let rendering = Rendering::new(&program, score, options.rate, rings_on).with_incoming(incoming);
    let format = Format { channels: rendering.channels(), rate: options.rate, bits: options.bits };
    let file = write(rendering, format, path).with_context(|| destination::cannot_write(path))?;
    Ok(Outcome { report, file: Some(file) })
}

fn tuned_patch(options: &Options) -> Result<PatchFile> {
    let mut file = input::patch(&options.patch)?;
    let tuning = &mut file.patch.tuning;
    if let Some(hz) = options.concert_pitch {
        tuning.get_or_insert_default().concert_pitch = hz;
    }
    if let Some(path) = &options.scl {
        input::retune(tuning.get_or_insert_default(), path, scala::read_scale)?;
    }
    if let Some(path) = &options.kbm {
        input::retune(tuning.get_or_insert_default(), path, scala::read_keyboard)?;
    }
    Ok(file)
}

fn one_note_score(options: &Options) -> Score {
    let velocity = if options.input.is_some() { 0.0 } else { options.velocity };
    let command = match options.note {
        Some(note) => Command::NoteOn { channel: 0, note, velocity },
        None => Command::Strike { velocity },
    };
    Score { events: vec![(0.0, command)], seconds: options.seconds.unwrap_or(USUAL_SECONDS) }
}

fn midi_score(path: &Path, seconds: Option<f64>) -> Result<Score> {
    let mut score = input::score(path)?;
    if let Some(seconds) = seconds {
        score.events.retain(|(time, _)| *time < seconds);
        score.seconds = seconds;
    }
    Ok(score)
}

fn warn_of_moved_notes(program: &Program, score: &Score, rate: u32) {
    // Each answer takes a pass over the patch, and a score may have many thousands of notes.
    let is_moved: Vec<bool> = (0..=values::HIGHEST_NOTE)
        .map(|note| analysis::sounding_note(program, note, rate.into()) != note)
        .collect();
    let mut moved = 0;
    for (_, command) in &score.events {
        if let Command::NoteOn { note, .. } = *command
            && is_moved[usize::from(note)]
        {
            moved += 1;
        }
    }
    if moved > 0 {
        warn(format!("Out of the patch's range, and moved by octaves: {}.", count(moved, "note")));
    }
}

fn write(mut rendering: Rendering, format: Format, path: &Path) -> Result<Destination> {
    format.check_length(rendering.most_frames())?;
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
    let destination = Destination::open(path)?;
    let mut wav = Writer::new(BufWriter::new(destination.file()), format)?;

    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left")?;
    let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
    let start = Instant::now();
    while let Some(block) = rendering.next_block() {
        wav.write(block)?;
        ensure!(!INTERRUPTED.load(Ordering::Relaxed), "interrupted");
        if start.elapsed() > BAR_DELAY {
            bar.set_position((rendering.progress() * BAR_STEPS) as u64);
        }
    }
    bar.finish_and_clear();
    wav.finish()?;
    Ok(destination)
}
