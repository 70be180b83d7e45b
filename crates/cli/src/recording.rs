//! Reads a sound file as one channel at a wanted rate.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rubato::{Resampler, SincFixedIn, SincInterpolationParameters, SincInterpolationType, WindowFunction};
use symphonia::core::audio::SampleBuffer;
use symphonia::core::errors::Error;
use symphonia::core::io::MediaSourceStream;

const MAX_SECONDS: u64 = 600;
const RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;
const RESAMPLED_FRAMES: usize = 4096;
const SINC_LENGTH: usize = 128;

pub fn read(path: &Path, wanted_rate: u32) -> Result<Vec<f32>> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (samples, rate) = decode(file).with_context(|| path.display().to_string())?;
    if rate == wanted_rate {
        Ok(samples)
    } else {
        resample(&samples, f64::from(wanted_rate) / f64::from(rate))
    }
}

/// The mean of its channels, and its rate.
fn decode(file: File) -> Result<(Vec<f32>, u32)> {
    let stream = MediaSourceStream::new(Box::new(file), Default::default());
    let Ok(probed) = symphonia::default::get_probe().format(
        &Default::default(),
        stream,
        &Default::default(),
        &Default::default(),
    ) else {
        bail!("it is not a WAV, AIFF, FLAC, MP3 or Ogg Vorbis file, or its start is damaged");
    };
    let mut reader = probed.format;
    let track = reader.default_track().context("it has no sound in it")?.clone();
    let rate = track.codec_params.sample_rate.filter(|rate| RATES.contains(rate));
    let rate = rate.context("its sample rate is not between 1,000 and 768,000 Hz")?;
    let mut decoder = symphonia::default::get_codecs()
        .make(&track.codec_params, &Default::default())
        .context("its sound is compressed in a way that cannot be read")?;

    let mut samples = Vec::new();
    loop {
        let packet = match reader.next_packet() {
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
            other => other.context("it is damaged")?,
        };
        if packet.track_id() != track.id {
            continue;
        }
        let decoded = decoder.decode(&packet).context("it is damaged")?;
        let channels = decoded.spec().channels.count();
        let mut frames = SampleBuffer::<f32>::new(decoded.capacity() as u64, *decoded.spec());
        frames.copy_interleaved_ref(decoded);
        samples.extend(
            frames.samples().chunks_exact(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32),
        );
        ensure!(
            samples.len() as u64 <= MAX_SECONDS * u64::from(rate),
            "it is longer than the limit of 10 minutes"
        );
    }
    ensure!(!samples.is_empty(), "it has no sound in it");
    Ok((samples, rate))
}

fn resample(samples: &[f32], ratio: f64) -> Result<Vec<f32>> {
    let filter = SincInterpolationParameters {
        sinc_len: SINC_LENGTH,
        f_cutoff: 0.92,
        oversampling_factor: 256,
        interpolation: SincInterpolationType::Linear,
        window: WindowFunction::Blackman2,
    };
    let mut resampler = SincFixedIn::new(ratio, 1.0, filter, RESAMPLED_FRAMES, 1)?;
    let mut resampled = Vec::new();
    // The silence at the end pushes the last samples out of the filter.
    for block in samples.chunks(RESAMPLED_FRAMES).chain([&[0.0; SINC_LENGTH][..]]) {
        resampled.append(&mut resampler.process_partial(Some(&[block]), None)?[0]);
    }
    resampled.truncate((samples.len() as f64 * ratio).ceil() as usize);
    Ok(resampled)
}
