//! A model's way through the solver's module.

use sproing_jobs::models::ModelOrder;
use sproing_jobs::{Job, JobError, Reply};
use sproing_worker::ModelWorker;

const STRIP: &[u8] = include_bytes!("../../../tests/samples/cases/flat-strip.obj");
const ORDER: ModelOrder = ModelOrder { companion_bytes: None, wall: None, wants_patch: false };

/// Every reply, and the error that ends them. After the last, there is nothing to go on with.
fn replies(order: ModelOrder, file: &[u8]) -> (Vec<Reply>, JobError) {
    let mut worker = ModelWorker::default();
    let mut replies = Vec::new();
    let mut outcome = worker.work(Job::OpenModel(order), file);
    loop {
        match outcome {
            Ok(reply) => replies.push(reply),
            Err(error) => return (replies, error),
        }
        outcome = worker.work(Job::More, &[]);
    }
}

#[test]
fn a_model_gives_a_first_sound_and_then_its_lattice_and_its_final_sound() {
    let (replies, end) = replies(ORDER, STRIP);
    assert_eq!(end, JobError::NotStarted);
    let shares: Vec<f32> = replies
        .iter()
        .filter_map(|it| if let Reply::Progress(share) = it { Some(*share) } else { None })
        .collect();
    assert!(shares.len() > 20 && shares.is_sorted() && shares[shares.len() - 1] <= 1.0);

    let results: Vec<&Reply> = replies.iter().filter(|reply| !matches!(reply, Reply::Progress(_))).collect();
    let [Reply::Model(first), Reply::Lattice(_), Reply::Model(last)] = results[..] else {
        panic!("another order")
    };
    assert!(!first.is_final && last.is_final && last.vibrations.modes.len() > 100);
    for model in [first, last] {
        // A slender free bar has an angular frequency of 6.46 c t / L².
        assert!((model.vibrations.modes[0].frequency / (6.46 * 0.015) - 1.0).abs() < 0.01);
    }
}

#[test]
fn the_workbench_gets_a_patch_and_a_bad_file_its_cause() {
    let (for_workbench, _) = replies(ModelOrder { wants_patch: true, ..ORDER }, STRIP);
    assert!(matches!(for_workbench.last(), Some(Reply::Filled(model)) if model.patch.springs.len() > 100));
    assert_eq!(replies(ORDER, b"v 0 0 0\n").1, JobError::Refused("it has no faces".into()));
}
