//! What must hold of the lessons of every part.

use std::collections::HashSet;
use std::fs;

use super::{part_one, part_three, part_two};
use crate::diagram::single_patch::SinglePatch;
use crate::diagram::{AnyDiagram, Layers, erase};

fn all_diagrams() -> Vec<(&'static str, Box<dyn AnyDiagram>)> {
    let first = part_one::ALL.iter().map(|&(id, new_lesson)| (id, erase(SinglePatch::new(new_lesson))));
    let others = part_two::ALL.iter().chain(part_three::ALL).map(|&(id, new_diagram)| (id, new_diagram()));
    first.chain(others).collect()
}

#[test]
fn no_two_controls_or_handles_of_a_diagram_share_an_id() {
    for (lesson, diagram) in all_diagrams() {
        for ids in diagram.ids() {
            assert_eq!(ids.iter().collect::<HashSet<_>>().len(), ids.len(), "{lesson} has {ids:?}");
        }
    }
}

#[test]
fn each_lesson_has_as_many_steps_in_its_prose_as_in_its_diagram() {
    for (number, (id, diagram)) in (1..).zip(all_diagrams()) {
        let part = match number {
            ..=14 => "part_one",
            15..=23 => "part_two",
            _ => "part_three",
        };
        let file = format!("{}/www/lessons/{part}/{number:02}-{id}.md", env!("CARGO_MANIFEST_DIR"));
        let source = fs::read_to_string(file).unwrap();
        let (prose, maths) = source.split_once("## The maths").unwrap();
        assert_eq!(prose.split("\n---\n").count(), diagram.step_count(), "{id}");
        assert!(maths.contains("$$"), "{id}");
    }
}

#[test]
fn every_figure_starts_with_less_than_it_ends_with_and_ends_with_everything() {
    for (id, diagram) in all_diagrams() {
        let [first, last] = [0, diagram.step_count() - 1].map(|step| diagram.step(step));
        assert!(last.layers == Layers::ALL && !last.shows_control.contains(&false), "{id}");
        assert!(
            first.layers != Layers::ALL && first.shows_control.iter().filter(|&&it| it).count() <= 1,
            "{id}"
        );
        let controls = diagram.controls();
        assert!(
            first.settings.iter().all(|&(control, position)| controls[control].position == position),
            "{id}"
        );
    }
}
