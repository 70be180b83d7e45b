//! The last lesson, followed step by step.

use std::f64::consts::PI;

use glam::dvec3;
use sproing_core::builders::ReadyBody;
use sproing_core::{Command, Engine, analysis};
use sproing_test_audio::{Take, cents};

use super::draft_of;
use crate::workbench::model::body::add_ready_body;
use crate::workbench::model::building::{
    ExciterKind, MassKind, SpringKind, add_exciter, add_mass, add_mic, add_spring,
};
use crate::workbench::model::stages::stages;
use crate::workbench::model::{Draft, blank_patch};

fn ticks(draft: &Draft) -> usize {
    stages(&draft.patch).iter().filter(|(_, is_done)| *is_done).count()
}

fn a3(draft: &Draft) -> Take {
    let (program, remark) = analysis::examine(&draft.patch).unwrap();
    assert!(remark.is_none());
    let mut engine = Engine::new(&program, 48_000.0, 1);
    engine.apply(Command::NoteOn { channel: 0, note: 57, velocity: 0.8 });
    let mut samples = vec![0.0; 48_000];
    engine.render(&mut samples);
    Take::channel(&samples, 0, 2, 48_000.0)
}

#[test]
fn each_step_ticks_one_stage_and_four_beads_have_the_four_partials_of_the_formula() {
    let mut draft = draft_of(blank_patch());
    assert_eq!(ticks(&draft), 0);
    for x in [0.0, 1.0] {
        add_mass(&mut draft, dvec3(x, 0.0, 0.0), MassKind::Anchor).unwrap();
    }
    assert_eq!(ticks(&draft), 1);
    for x in [0.2, 0.4, 0.6, 0.8] {
        add_mass(&mut draft, dvec3(x, 0.0, 0.0), MassKind::Free).unwrap();
    }
    for ends in [0, 2, 3, 4, 5, 1].windows(2) {
        assert_eq!(ticks(&draft), 1);
        add_spring(&mut draft, ends[0], ends[1], SpringKind::Ordinary).unwrap();
    }
    assert_eq!(ticks(&draft), 2);
    add_exciter(&mut draft, 2, ExciterKind::Plectrum).unwrap();
    assert_eq!(ticks(&draft), 3);
    add_mic(&mut draft, 5, 0.25).unwrap();
    assert_eq!(ticks(&draft), 4);
    let take = a3(&draft);
    for number in [1.0, 2.0, 3.0, 4.0] {
        let hz = 220.0 * f64::sin(number * PI / 10.0) / (PI / 10.0).sin();
        assert!(cents(take.partial_near(hz, 0.02).unwrap().hz, hz).abs() < 5.0, "{number}");
    }

    add_ready_body(&mut draft, ReadyBody::Guitar).unwrap();
    assert_eq!(ticks(&draft), 5);
    assert!(cents(a3(&draft).pitch_hz(), 220.0).abs() < 5.0);
    draft.patch_mut().name = "Twang".into();
    assert_eq!(ticks(&draft), 6);
}
