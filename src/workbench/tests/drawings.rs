//! Whatever is drawn makes a note, or says why.

use fastrand::Rng;
use glam::dvec3;
use sproing_core::mending::mend;
use sproing_core::{Command, Engine, Patch, analysis, compile, presets};
use sproing_test_audio::{Take, cents, decibels};

use super::draft_of;
use crate::workbench::model::arranging::delete_selection;
use crate::workbench::model::building::{
    ExciterKind, MassKind, SpringKind, add_exciter, add_mass, add_mic, add_spring,
};
use crate::workbench::model::{Draft, Part, blank_patch};

const RATE: f64 = 48_000.0;

fn run(engine: &mut Engine, seconds: f64) -> Take {
    let mut samples = vec![0.0; 2 * (seconds * RATE) as usize];
    engine.render(&mut samples);
    Take::channel(&samples, 0, 2, RATE)
}

fn playing_a4(patch: &Patch) -> Engine {
    let mut engine = Engine::new(&compile(patch).unwrap(), RATE, 1);
    engine.apply(Command::NoteOn { channel: 0, note: 69, velocity: 0.8 });
    engine
}

fn thump_db(take: &Take) -> f64 {
    decibels(take.rms_within(0.0..30.0))
}

/// It is crooked, sagging, zigzag, hanging or branched, by `kind`.
fn drawing(kind: usize, random: &mut Rng) -> Draft {
    let beads = random.usize(1..=12);
    let mut draft = draft_of(blank_patch());
    let depth = 0.1 + 0.5 * random.f64();
    for index in 0..beads + 2 {
        let along = index as f64 / (beads + 1) as f64;
        let [x, y] = [0; 2].map(|_| 0.1 * (random.f64() - 0.5));
        let position = match kind {
            1 => dvec3(2.0 * along + x, y - 4.0 * depth * along * (1.0 - along), 0.0),
            2 => dvec3(2.0 * along + x, y + depth * (index % 2) as f64, 0.0),
            3 => dvec3(2.0 * x, y - 2.0 * along, 0.0),
            _ => dvec3(2.0 * along + x, 2.0 * y, 0.0),
        };
        let is_anchor = index == 0 || index == beads + 1;
        if kind != 3 || index <= beads {
            add_mass(&mut draft, position, if is_anchor { MassKind::Anchor } else { MassKind::Free })
                .unwrap();
        }
    }
    for index in 1..draft.patch.masses.len() {
        add_spring(&mut draft, index - 1, index, SpringKind::Ordinary).unwrap();
    }
    if kind == 4 {
        let end = if random.bool() { MassKind::Anchor } else { MassKind::Free };
        add_mass(&mut draft, dvec3(2.0 * random.f64(), 0.8, 0.0), end).unwrap();
        add_spring(&mut draft, random.usize(1..=beads), beads + 2, SpringKind::Ordinary).unwrap();
    }
    let exciter = if random.bool() { ExciterKind::Mallet } else { ExciterKind::Plectrum };
    add_exciter(&mut draft, random.usize(1..=beads), exciter).unwrap();
    add_mic(&mut draft, random.usize(1..=beads), 0.25).unwrap();
    draft
}

#[test]
fn two_hundred_drawings_sing_at_the_presets_level_or_are_mended_by_the_button() {
    let presets: Vec<Take> = presets::all().iter().map(|patch| run(&mut playing_a4(patch), 0.4)).collect();
    let mean_db = |level: fn(&Take) -> f64| {
        presets.iter().map(|take| decibels(level(take))).sum::<f64>() / presets.len() as f64
    };
    let (usual_peak, usual_rms) = (mean_db(Take::peak), mean_db(Take::rms));
    let mut random = Rng::with_seed(18);
    let mut remarked = [0; 5];
    let mut faults = Vec::new();
    for number in 0..200 {
        let mut draft = drawing(number % 5, &mut random);
        let thump = thump_db(&run(&mut playing_a4(&draft.patch), 0.4));
        if thump > -35.0 {
            faults.push(format!("{number}: a thump of {thump:.0} dB"));
        }
        if let Some(remark) = analysis::examine(&draft.patch).unwrap().1 {
            remarked[number % 5] += 1;
            mend(draft.patch_mut(), remark.mend.expect(&remark.words));
            if let Some(left) = analysis::examine(&draft.patch).unwrap().1 {
                faults.push(format!("{number}: {} Then: {}", remark.words, left.words));
            }
        }
        let take = run(&mut playing_a4(&draft.patch), 0.4);
        let error = cents(take.between(0.03, 0.4).partials(6.0)[0].hz, 440.0);
        let louder = [decibels(take.peak()) - usual_peak, decibels(take.rms()) - usual_rms];
        if error.abs() > 20.0 || louder.iter().any(|db| db.abs() > 6.0) {
            faults.push(format!("{number}: {error:.0} cents, {louder:.1?} dB"));
        }
    }
    println!(
        "Of 40 of each kind, so many had a remark: {remarked:?}. The presets have {usual_peak:.1} and {usual_rms:.1} dB."
    );
    assert_eq!(faults, [""; 0]);
    assert!(
        remarked[..3].iter().sum::<u32>() < 30,
        "most strings should sing as they are drawn: {remarked:?}"
    );
}

#[test]
fn a_slack_crooked_string_does_not_thump_and_its_remark_names_the_cause() {
    let mut patch =
        sproing_files::patch::read(include_bytes!("../../../tests/samples/cases/crooked-string.json"))
            .unwrap()
            .patch;
    let take = run(&mut playing_a4(&patch), 1.0);
    assert!(
        thump_db(&take) < -35.0 && decibels(take.peak()) < -6.0,
        "{} dB, peak {}",
        thump_db(&take),
        take.peak()
    );
    let remark = analysis::examine(&patch).unwrap().1.unwrap();
    assert!(remark.words.contains("slack") && !remark.is_pitched);
    mend(&mut patch, remark.mend.unwrap());
    assert!(patch.masses.iter().all(|mass| mass.position[1].abs() < 1e-6));
    assert!(cents(run(&mut playing_a4(&patch), 0.5).pitch_hz(), 440.0).abs() < 2.0);
}

#[test]
fn deleting_a_bead_while_a_string_rings_does_not_thump() {
    let mut random = Rng::with_seed(3);
    let mut tried = 0;
    for _ in 0..30 {
        let mut draft = drawing(0, &mut random);
        let mut old = playing_a4(&draft.patch);
        run(&mut old, 0.05 + 0.01 * random.f64());
        draft.select_only(Part::Mass(random.usize(1..draft.patch.masses.len() - 1)));
        delete_selection(&mut draft);
        let Ok(program) = compile(&draft.patch) else { continue };
        let mut new = Engine::new(&program, RATE, 1);
        new.take_over(&mut old);
        let take = run(&mut new, 1.0);
        assert!(
            thump_db(&take) < -35.0 && decibels(take.peak()) < -3.0,
            "{} dB, peak {}",
            thump_db(&take),
            take.peak()
        );
        tried += 1;
    }
    assert!(tried > 20);
}

#[test]
fn springs_come_taut_only_between_anchors() {
    let mut draft = draft_of(blank_patch());
    for (x, y, kind) in [
        (0.0, 0.0, MassKind::Anchor),
        (0.3, 0.4, MassKind::Free),
        (1.0, 0.0, MassKind::Anchor),
        (0.3, 0.9, MassKind::Free),
    ] {
        add_mass(&mut draft, dvec3(x, y, 0.0), kind).unwrap();
    }
    for [from, to] in [[0, 1], [1, 3], [1, 2]] {
        assert!(draft.patch.springs.iter().all(|spring| spring.rest_length.is_none()));
        add_spring(&mut draft, from, to, SpringKind::Ordinary).unwrap();
    }
    let is_taut: Vec<bool> = draft.patch.springs.iter().map(|spring| spring.rest_length.is_some()).collect();
    assert_eq!(is_taut, [true, false, true]);
    // The bead keeps its share of the way along.
    let [x, y, _] = draft.patch.masses[1].position;
    assert!((x - 0.5 / (0.5 + 0.65_f64.sqrt())).abs() < 1e-3 && y.abs() < 1e-6, "{x}, {y}");
}
