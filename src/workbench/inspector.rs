//! The panels beside the board: the selection's values, the instrument's, and the generators.

use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::host::Shape;
use sproing_files::count;

use super::Bench;
use super::fields::{self, Control, Field, Owner};
use super::numbers::parse_number;
use super::storage;
use super::tools::Tool;
use super::widgets::{Entry, Icon, button, entry, group, group_if, heading, text};
use crate::browser::dom;

const SHAPES: [(Shape, &str); 4] =
    [(Shape::String, "String"), (Shape::Ring, "Ring"), (Shape::Net, "Net"), (Shape::Bar, "Bar")];
const MOST_TENSION: f64 = 95.0;

#[derive(Clone, Copy, Default)]
struct Shown {
    applies: RwSignal<bool>,
    value: RwSignal<String>,
    placeholder: RwSignal<String>,
}

pub struct Inspector {
    fields: Vec<Shown>,
    title: RwSignal<String>,
    has_selection: RwSignal<bool>,
    is_off_balance: RwSignal<bool>,
    pub summary: RwSignal<String>,
}

impl Inspector {
    pub fn new() -> Self {
        let (title, has_selection, is_off_balance, summary) = Default::default();
        Self {
            fields: fields::ALL.iter().map(|_| Shown::default()).collect(),
            title,
            has_selection,
            is_off_balance,
            summary,
        }
    }
}

impl Bench {
    /// Shows the present draft in the panels.
    pub fn inspect(&self) {
        let (draft, inspector) = (self.draft(), &self.inspector);
        for (field, shown) in fields::ALL.iter().zip(&inspector.fields) {
            let read = field.read(&draft);
            dom::show(shown.applies, read.is_some());
            let (value, is_mixed) = read.unwrap_or_default();
            let blank = if let Control::Optional(_, _, meaning) = field.control { meaning } else { "" };
            dom::show(shown.placeholder, if is_mixed { "mixed" } else { blank }.into());
            dom::show(
                shown.value,
                if is_mixed && field.control != Control::Slider { String::new() } else { value },
            );
        }
        dom::show(inspector.title, self.selection_in_words());
        dom::show(inspector.has_selection, !draft.selection.is_empty());
        dom::show(inspector.is_off_balance, self.compiled().is_some_and(|compiled| compiled.is_off_balance));
        let patch = &draft.patch;
        let counts = [
            (patch.masses.len(), "mass"),
            (patch.springs.len(), "spring"),
            (patch.exciters.len(), "exciter"),
            (patch.mics.len(), "microphone"),
        ];
        dom::show(inspector.summary, counts.map(|(number, thing)| count(number, thing)).join(", "));
    }

    fn set_field(self: &Rc<Self>, field: &Field, shown: Shown, typed: &str, continues: bool) {
        let draft = self.draft().clone();
        self.edit_from(draft, continues, |draft| field.write(draft, typed));
        if !continues {
            self.history.borrow_mut().end_gesture();
            // A refused value gives way to the one that stands.
            shown.value.notify();
        }
    }
}

fn entries(bench: &Rc<Bench>, owner: Owner, label: &'static str) -> AnyView {
    let own = || {
        fields::ALL
            .iter()
            .zip(bench.inspector.fields.iter().copied())
            .filter(move |(field, _)| field.owner == owner)
    };
    let row = |(field, shown): (&'static Field, Shown)| {
        let (kind, unit) = match field.control {
            Control::Number(unit, _) | Control::Optional(unit, ..) => ("text", unit),
            Control::Slider => ("range", ""),
            Control::Switch => ("checkbox", ""),
            Control::Text => ("text", ""),
        };
        let bench = Rc::clone(bench);
        let on_change =
            Rc::new(move |typed: String, continues| bench.set_field(field, shown, &typed, continues));
        let Shown { applies, value, placeholder } = shown;
        group_if(
            move || applies.get(),
            "",
            "",
            vec![entry(Entry { label: field.label, kind, unit, value, placeholder, on_change })],
        )
    };
    let applies: Vec<RwSignal<bool>> = own().map(|(_, shown)| shown.applies).collect();
    group_if(move || applies.iter().any(Get::get), "entries", label, own().map(row).collect())
}

pub fn selection(bench: &Rc<Bench>) -> AnyView {
    let Inspector { title, has_selection, .. } = bench.inspector;
    let actions = vec![
        button(bench, "Duplicate", Icon::Copy, Bench::duplicate).done(),
        button(bench, "Delete", Icon::Bin, Bench::delete).done(),
    ];
    let mut parts = vec![heading(dom::live(move || title.get())), group("row", "", actions)];
    let owners = [
        (Owner::Mass, "Masses"),
        (Owner::Spring, "Springs"),
        (Owner::Exciter, "Exciters"),
        (Owner::Mic, "Microphones"),
    ];
    parts.extend(owners.map(|(owner, label)| entries(bench, owner, label)));
    group_if(move || has_selection.get(), "panel selection", "Selection", parts)
}

pub fn instrument(bench: &Rc<Bench>) -> AnyView {
    let (Inspector { summary, is_off_balance, .. }, place) = (&bench.inspector, bench.keeper.place);
    let (summary, is_off_balance) = (*summary, *is_off_balance);
    let settle = vec![
        text("aside", "", || {
            "The springs pull some masses away from where you put them. The pale shape is where they rest."
                .into()
        }),
        button(bench, "Move them there", Icon::Fit, Bench::settle).done(),
    ];
    let remove = vec![button(bench, "Remove from this browser", Icon::Bin, Bench::remove_work).done()];
    let parts = vec![
        heading(dom::live(|| "Instrument".into())),
        entries(bench, Owner::Patch, ""),
        text("aside", "", move || summary.get()),
        group_if(move || is_off_balance.get(), "", "", settle),
        group_if(move || storage::is_key(&place.get()), "", "", remove),
    ];
    group("panel", "Instrument", parts)
}

pub fn generators(bench: &Rc<Bench>) -> AnyView {
    let [size, tension] = ["6", "50"].map(|value| RwSignal::new(value.to_owned()));
    let setting = |label, unit, value: RwSignal<String>| {
        entry(Entry {
            label,
            kind: "text",
            unit,
            value,
            placeholder: RwSignal::default(),
            on_change: Rc::new(move |typed, _| value.set(typed)),
        })
    };
    let add = |(shape, label): (Shape, &'static str)| {
        let add = move |bench: &Rc<Bench>| {
            let (least, most) = shape.sizes();
            let size = size.get_untracked().trim().parse().ok().filter(|size| (least..=most).contains(size));
            let least_tension = if shape == Shape::Bar { 0.0 } else { 1.0 };
            let tension = parse_number(&tension.get_untracked())
                .ok()
                .filter(|it| (least_tension..=MOST_TENSION).contains(it));
            let is_added = bench.edit(|draft| {
                let cause = || {
                    format!(
                        "The size of a {} is a whole number from {least} to {most}.",
                        label.to_ascii_lowercase()
                    )
                };
                let tension = tension.ok_or_else(|| {
                    format!("Its tension must be between {least_tension} and {MOST_TENSION}%.")
                })?;
                draft.add_shape(shape, size.ok_or_else(cause)?, tension / 100.0);
                Ok(())
            });
            if is_added {
                bench.choose_tool(Tool::Select);
                bench.frame_patch();
                dom::find(".files").into_iter().for_each(|top| top.scroll_into_view());
                bench.announcer.offer(format!("{label} added, {}", bench.selection_in_words()));
            }
        };
        button(bench, label, Icon::Plus, add).done()
    };
    let settings = vec![setting("Size", "", size), setting("Tension", "%", tension)];
    let parts = vec![
        heading(dom::live(|| "Add a shape".into())),
        group("entries", "", settings),
        group("row shapes", "", SHAPES.map(add).into()),
    ];
    group("panel", "Add a shape", parts)
}
