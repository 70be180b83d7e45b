//! Runs the command in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

/// The presets whose names are stable.
#[allow(dead_code, reason = "not every test program lists the presets")]
pub const PRESETS: &str =
    "harp marimba bell pipe drum guitar sitar violin glass bar gong rattle sproing clavichord";

pub struct Shell {
    pub program: PathBuf,
    pub folder: TempDir,
}

/// A WAV file, as a library that is not ours reads it.
#[allow(dead_code, reason = "not every test program reads all of it")]
pub struct Wav {
    pub spec: hound::WavSpec,
    /// Interleaved, from -1 to 1.
    pub samples: Vec<f32>,
}

impl Shell {
    pub fn new() -> Self {
        Self { program: env!("CARGO_BIN_EXE_sproing").into(), folder: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// The command with these arguments, which are split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(&self.folder).args(line.split(' '));
        command
    }

    /// Runs a line that must succeed, and returns its standard output.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    pub fn wav(&self, name: &str) -> Wav {
        let reader = hound::WavReader::open(self.path(name)).unwrap();
        let spec = reader.spec();
        let full_scale = (1 << (spec.bits_per_sample - 1)) as f32;
        let samples = reader.into_samples::<i32>().map(|sample| sample.unwrap() as f32 / full_scale);
        Wav { spec, samples: samples.collect() }
    }
}
