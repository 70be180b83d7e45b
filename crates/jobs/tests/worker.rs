//! Jobs and replies as the page and the worker exchange them: as bytes.

use sproing_core::builders::Soundboard;
use sproing_core::{Command, Patch, compile, presets};
use sproing_host::{Score, wire};
use sproing_jobs::{Job, JobError, Reply, Worker};

fn ask(worker: &mut Worker, job: &Job) -> Result<Reply, JobError> {
    wire::decode(&worker.answer(&wire::encode(job))).unwrap()
}

fn failure(job: &Job) -> JobError {
    let mut worker = Worker::default();
    let mut outcome = ask(&mut worker, job);
    while let Ok(Reply::Progress(_)) = outcome {
        outcome = ask(&mut worker, &Job::More);
    }
    outcome.err().expect("the job should fail")
}

#[test]
fn every_preset_and_the_released_samples_cross_whole() {
    let samples: [&[u8]; 2] = [
        include_bytes!("../../../tests/samples/v1/patch.json"),
        include_bytes!("../../../tests/samples/v1/soundboard.json"),
    ];
    let samples = samples.map(|bytes| sproing_files::patch::read(bytes).unwrap().patch);
    for patch in presets::all().into_iter().chain(samples) {
        let Job::Compile(crossed) = wire::decode(&wire::encode(&Job::Compile(patch.clone()))).unwrap() else {
            panic!("another job arrived");
        };
        assert_eq!(crossed, patch);
    }
}

#[test]
fn a_faulty_patch_fails_with_its_cause_and_its_part() {
    let mut patch: Patch = presets::harp();
    patch.springs[2].to = "nowhere".into();
    let JobError::Patch { cause, part } = failure(&Job::Compile(patch)) else { panic!("another fault") };
    assert!(cause.contains("nowhere"), "{cause}");
    assert_eq!(part, Some(("springs".into(), 2)));
}

#[test]
fn each_other_failure_has_a_type_of_its_own() {
    assert_eq!(failure(&Job::More), JobError::NotStarted);
    assert_eq!(failure(&Job::RenderMore), JobError::NotStarted);
    assert_eq!(failure(&Job::BuildScene(Vec::new())), JobError::EmptyScene);
    let outcome: Result<Reply, JobError> = wire::decode(&Worker::default().answer(&[0xFF])).unwrap();
    assert_eq!(outcome.err(), Some(JobError::Unreadable));
}

#[test]
fn a_render_s_header_counts_the_bytes_of_its_pieces() {
    let score = Score { events: vec![(0.0, Command::Strike { velocity: 1.0 })], seconds: 1.0 };
    let program = compile(&presets::harp()).unwrap().into();
    let mut worker = Worker::default();
    let mut reply = ask(&mut worker, &Job::Render { program, score, rate: 48_000 }).unwrap();
    let mut sound_bytes = 0;
    while let Reply::Piece(bytes, _) = reply {
        sound_bytes += bytes.len();
        reply = ask(&mut worker, &Job::RenderMore).unwrap();
    }
    let Reply::Wrapping(sproing_files::wav::Wrapping { header, .. }) = reply else {
        panic!("no header came")
    };
    // A second of stereo in 24 bits, and the tail.
    assert!(sound_bytes >= 48_000 * 2 * 3);
    assert_eq!(u32::from_le_bytes(*header.last_chunk().unwrap()) as usize, sound_bytes);
}

#[test]
fn a_remembered_board_has_its_bridge_where_it_is_asked_for() {
    let moved = Soundboard { bridge: [5, 3], ..Soundboard::USUAL };
    let mut worker = Worker::default();
    let mut first_moments = |job: Job| {
        let Ok(Reply::Board(_, program)) = worker.work(job) else { return None };
        sproing_core::sources::clavichord::try_bridge(&program)
    };
    let before = first_moments(Job::Board(Soundboard::USUAL)).unwrap();
    assert_ne!(first_moments(Job::Board(moved)).unwrap(), before);
    first_moments(Job::Compare(moved, 1));
    assert_eq!(first_moments(Job::Board(Soundboard::USUAL)).unwrap(), before);
}
