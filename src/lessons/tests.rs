//! What must hold of the lessons of both parts.

use std::collections::HashSet;
use std::fs;

use super::{part_one, part_two};
use crate::diagram::single_patch::SinglePatch;
use crate::diagram::{AnyDiagram, erase};

fn all_diagrams() -> Vec<(&'static str, Box<dyn AnyDiagram>)> {
    let first = part_one::ALL.iter().map(|&(id, new_lesson)| (id, erase(SinglePatch::new(new_lesson))));
    let second = part_two::ALL.iter().map(|&(id, new_diagram)| (id, new_diagram()));
    first.chain(second).collect()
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
fn each_lesson_has_prose_of_the_right_length_and_shape() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/www/lessons/part_one");
    assert_eq!(fs::read_dir(folder).unwrap().count(), part_one::ALL.len());
    // The opening comes first, and is not a lesson.
    for (number, (id, _)) in part_one::ALL.iter().enumerate().skip(1) {
        check_prose(&format!("part_one/{number:02}-{id}.md"));
    }
    for (number, (id, _)) in (15..).zip(part_two::ALL) {
        check_prose(&format!("part_two/{number}-{id}.md"));
    }
}

fn check_prose(file: &str) {
    let source = fs::read_to_string(format!("{}/www/lessons/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let (prose, maths) = source.split_once("\n# ").unwrap().1.split_once("## The maths").unwrap();
    let words = prose.split_whitespace().filter(|word| !["<b", ">"].contains(word)).count();
    assert!((120..=300).contains(&words), "{file} has {words} words");
    assert_eq!(prose.matches("\n> **Try this**").count(), 1, "{file}");
    assert!(prose.trim_end().lines().last().unwrap().starts_with('>') && maths.contains("$$"), "{file}");
}
