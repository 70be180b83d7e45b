//! The workbench's markup.

use std::cell::Cell;
use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::{Command, presets};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, HtmlInputElement};

use super::keys::ZOOM_STEP;
use super::song::clock;
use super::tools::{TOOLS, Tool};
use super::widgets::{Icon, button, gauge, group, group_if, heading, text};
use super::{Bench, gestures, inspector, modes};
use crate::browser::dom;
use crate::input;

pub fn mount(bench: &Rc<Bench>, root: &HtmlElement, instrument: usize) {
    let panels = vec![
        inspector::selection(bench),
        inspector::generators(bench),
        inspector::instrument(bench),
        modes::panel(bench),
        song(bench),
    ];
    let spoken = bench.announcer.spoken;
    let parts = vec![
        files(bench),
        news(bench),
        group("desk", "", vec![tools(bench), stage(bench), meters(bench), group("keys", "", Vec::new())]),
        group("panels", "", panels),
        text("unseen", "status", move || spoken.get()),
    ];
    dom::mount(root.clone(), parts.into_any());

    let [Some(board), Some(meters), Some(keys)] =
        [".board", ".meters", ".keys"].map(|part| dom::child(root, part))
    else {
        return;
    };
    _ = board.prepend_with_node_1(&bench.board.canvas);
    _ = meters.prepend_with_node_1(&bench.meters.surface.canvas);
    _ = bench.meters.surface.canvas.set_attribute("role", "img");
    _ = bench
        .meters
        .surface
        .canvas
        .set_attribute("aria-label", "The wave and the spectrum of what is playing");
    gestures::listen(bench, &board);
    let piano = input::piano(&bench.input, instrument, &keys).into_any();
    dom::mount(keys, vec![piano, transport(bench)].into_any());
}

/// This also makes a field commit what was typed into it.
pub fn focus_board() {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    _ = dom::find(".board").map(|board| board.focus_with_options(&options));
}

fn files(bench: &Rc<Bench>) -> AnyView {
    let pick = |_: &Rc<Bench>| dom::find(".bench [type=file]").into_iter().for_each(|picker| picker.click());
    let parts = vec![
        chooser(bench),
        button(bench, "Undo", Icon::Undo, |bench| bench.step_history(true))
            .class("terse")
            .enabled(bench.can_undo)
            .done(),
        button(bench, "Redo", Icon::Redo, |bench| bench.step_history(false))
            .class("terse last")
            .enabled(bench.can_redo)
            .done(),
        button(bench, "Open", Icon::Open, pick).done(),
        button(bench, "Save", Icon::Save, |bench| bench.save_file()).done(),
        button(bench, "Share", Icon::Share, Bench::share).done(),
        crate::browser::files::picker(dom::bind(bench, Bench::open_files)),
    ];
    group("files", "Files", parts)
}

/// The presets, and the visitor's own work.
fn chooser(bench: &Rc<Bench>) -> AnyView {
    let (works, place) = (bench.keeper.works, bench.keeper.place);
    let presets: Vec<(String, String)> = (presets::all()
        .into_iter()
        .map(|patch| (format!("preset={}", patch.name.to_ascii_lowercase()), patch.name)))
    .chain([("preset=empty".into(), "Start from nothing".into())])
    .collect();
    let groups = move || {
        let (works, place) = (works.get(), place.get());
        let is_listed = works.iter().chain(&presets).any(|(value, _)| *value == place);
        let visiting = (!is_listed)
            .then(|| (place.clone(), if place.contains('=') { "From a link" } else { "Not stored" }.into()));
        let group = |(label, entries): (&'static str, Vec<(String, String)>)| {
            let option = |(value, words): (String, String)| {
                view! { <option selected={value == place} value=value.clone()>{words}</option> }.into_any()
            };
            let options: Vec<AnyView> = entries.into_iter().map(option).collect();
            view! { <optgroup label=label>{options}</optgroup> }.into_any()
        };
        let groups =
            [("Open now", visiting.into_iter().collect()), ("Yours", works), ("Presets", presets.clone())];
        groups.into_iter().filter(|(_, entries)| !entries.is_empty()).map(group).collect::<Vec<_>>()
    };
    // A list that has the focus takes the letter keys, so after a pointer's choice they go back to playing.
    let is_pointing = Rc::new(Cell::new(false));
    let (pointing, typing) = (Rc::clone(&is_pointing), Rc::clone(&is_pointing));
    let on_change = move |bench: &Rc<Bench>, event: Event| {
        bench.open_place(&event_target_value(&event));
        if is_pointing.get() {
            focus_board();
        }
    };
    view! {
        <select
            aria-label="Instrument"
            on:pointerdown=move |_| pointing.set(true)
            on:keydown=move |_| typing.set(false)
            on:change=dom::bind(bench, on_change)
            prop:value=dom::live(move || works.with(|_| place.get()))
        >
            {groups}
        </select>
    }
    .into_any()
}

fn tools(bench: &Rc<Bench>) -> AnyView {
    let chosen = bench.tool;
    let tool = |(tool, label, icon, _): (Tool, _, _, _)| {
        button(bench, label, icon, move |bench| bench.choose_tool(tool))
            .pressed(move || chosen.get() == tool)
            .done()
    };
    vec![
        group("tools", "Tools", TOOLS.map(tool).into()),
        text("hint", "", move || TOOLS[chosen.get() as usize].3.into()),
    ]
    .into_any()
}

fn stage(bench: &Rc<Bench>) -> AnyView {
    let Bench { tool, snaps, is_3d, .. } = **bench;
    let (remark, trouble, summary) = (bench.sound.remark, bench.keeper.trouble, bench.inspector.summary);
    let zoom =
        |factor: f32| move |bench: &Rc<Bench>| bench.look(|camera| camera.zoom(factor, camera.size / 2.0));
    let toggle_3d = move |bench: &Rc<Bench>| {
        bench.look(|camera| camera.set_depth(camera.orbit.is_none()));
        bench.fit();
    };
    let looks = vec![
        button(bench, "Snap", Icon::Grid, move |_| snaps.update(|on| *on = !*on))
            .class("tight")
            .pressed(move || snaps.get())
            .done(),
        button(bench, "3D", Icon::Cube, toggle_3d).class("tight").pressed(move || is_3d.get()).done(),
        button(bench, "Zoom out", Icon::Minus, zoom(1.0 / ZOOM_STEP)).class("terse").done(),
        button(bench, "Zoom in", Icon::Plus, zoom(ZOOM_STEP)).class("terse").done(),
        button(bench, "Fit", Icon::Fit, |bench| bench.fit()).class("terse").done(),
    ];
    let notes =
        vec![text("remark", "status", move || remark.get()), text("remark", "alert", move || trouble.get())];
    let board = view! {
        <div
            class="board"
            role="application"
            tabindex="0"
            aria-label=dom::live(move || format!("Board, with {}", summary.get()))
            aria-describedby="board-keys"
            data-tool=dom::live(move || TOOLS[tool.get() as usize].1.to_owned())
        />
    };
    group("stage", "", vec![board.into_any(), group("notes", "", notes), group("looks", "View", looks)])
}

fn meters(bench: &Rc<Bench>) -> AnyView {
    let (pitch, load) = (bench.meters.pitch, bench.meters.load);
    let figures = vec![
        group(
            "figure",
            "Pitch",
            vec![text("", "", || "Pitch".into()), text("wave", "", move || pitch.get())],
        ),
        group(
            "figure",
            "",
            vec![
                text("", "", move || format!("Load {}%", load.get())),
                gauge("meter", "Load", move || load.get()),
            ],
        ),
    ];
    group("meters", "", vec![group("figures", "", figures)])
}

fn transport(bench: &Rc<Bench>) -> AnyView {
    let (is_slow, seconds) = (bench.sound.is_slow, bench.recorder.seconds);
    let parts = vec![
        input::toolbar(&bench.input).into_any(),
        button(bench, "Strike", Icon::Mallet, |bench| bench.send(Command::Strike { velocity: 1.0 }))
            .class("strike")
            .done(),
        button(bench, "Slow motion", Icon::Slow, move |bench| {
            bench.set_slow_motion(!is_slow.get_untracked())
        })
        .pressed(move || is_slow.get())
        .done(),
        button(bench, "Record", Icon::Record, Bench::toggle_recording)
            .class("record")
            .pressed(move || seconds.get().is_some())
            .done(),
        text("clock", "timer", move || seconds.get().map(clock).unwrap_or_default()),
    ];
    group("buttons", "", parts)
}

fn song(bench: &Rc<Bench>) -> AnyView {
    let (title, played, rendered) = (bench.song.title, bench.song.played, bench.song.rendered);
    let (is_open, is_rendering) = (move || !title.get().is_empty(), move || rendered.get().is_some());
    let actions = vec![
        button(bench, "Play", Icon::Play, Bench::toggle_song).pressed(move || played.get().is_some()).done(),
        group_if(
            move || !is_rendering(),
            "",
            "",
            vec![button(bench, "Render WAV", Icon::Save, Bench::toggle_render).done()],
        ),
        group_if(
            is_rendering,
            "",
            "",
            vec![button(bench, "Cancel", Icon::Close, Bench::toggle_render).done()],
        ),
        text("clock", "timer", move || played.get().map(clock).unwrap_or_default()),
    ];
    let parts = vec![
        heading(dom::live(|| "Song".into())),
        text("aside", "", move || {
            if is_open() {
                title.get()
            } else {
                "Open or drop a MIDI file to hear it on this instrument.".into()
            }
        }),
        group_if(is_open, "row", "", actions),
        group_if(
            is_rendering,
            "",
            "",
            vec![gauge("progressbar", "Render", move || rendered.get().unwrap_or(0))],
        ),
    ];
    group("panel", "Song", parts)
}

fn news(bench: &Rc<Bench>) -> AnyView {
    let (news, is_bad_news, link) = (bench.news, bench.is_bad_news, bench.keeper.link);
    let dismiss = move |bench: &Rc<Bench>| {
        bench.tell(String::new());
        link.set(String::new());
        focus_board();
    };
    let select_all = |event: web_sys::FocusEvent| {
        event.target().into_iter().for_each(|field| field.unchecked_into::<HtmlInputElement>().select())
    };
    let news_parts = vec![
        text("", "status", move || if is_bad_news.get() { String::new() } else { news.get() }),
        text("bad", "alert", move || if is_bad_news.get() { news.get() } else { String::new() }),
        group_if(move || !news.get().is_empty(), "", "", vec![button(bench, "Close", Icon::Close, dismiss).class("terse").done()]),
        group_if(move || !link.get().is_empty(), "link", "", vec![
            view! { <input type="text" readonly aria-label="Share link" prop:value=dom::live(move || link.get()) on:focus=select_all /> }.into_any(),
        ]),
    ];
    group("news", "", news_parts)
}
