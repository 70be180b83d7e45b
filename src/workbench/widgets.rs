//! The few kinds of markup that the workbench is made of. Each further kind costs download.

use std::rc::Rc;

use leptos::prelude::*;

use super::Bench;
use crate::browser::dom;

/// In the order of `www/icons/tools.svg`.
#[derive(Clone, Copy)]
pub enum Icon {
    Pluck,
    Select,
    Mass,
    Anchor,
    Spring,
    Contact,
    Mallet,
    Plectrum,
    Bow,
    Mic,
    Undo,
    Redo,
    Open,
    Save,
    Share,
    Record,
    Play,
    Plus,
    Minus,
    Fit,
    Cube,
    Grid,
    Copy,
    Bin,
    Slow,
    Close,
}

type Condition = Box<dyn Fn() -> bool + Send>;

pub struct Button {
    label: &'static str,
    icon: Icon,
    class: &'static str,
    pressed: Option<Condition>,
    enabled: Condition,
    action: Box<dyn Fn()>,
}

pub fn button(
    bench: &Rc<Bench>,
    label: &'static str,
    icon: Icon,
    action: impl Fn(&Rc<Bench>) + 'static,
) -> Button {
    Button {
        label,
        icon,
        class: "",
        pressed: None,
        enabled: Box::new(|| true),
        action: Box::new(dom::thunk(bench, action)),
    }
}

impl Button {
    /// With `terse`, only the icon shows. With `tight`, that is so on a narrow screen.
    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub fn pressed(self, state: impl Fn() -> bool + Send + 'static) -> Self {
        Self { pressed: Some(Box::new(state)), ..self }
    }

    pub fn enabled(self, state: RwSignal<bool>) -> Self {
        Self { enabled: Box::new(move || state.get()), ..self }
    }

    pub fn done(self) -> AnyView {
        let Self { label, icon, class, pressed, enabled, action } = self;
        view! {
            <button
                type="button"
                class=format!("button glyph {class}")
                title=label
                style=("--icon", (icon as usize).to_string())
                aria-pressed=dom::live(move || pressed.as_ref().map(|state| state().to_string()))
                aria-disabled=dom::flag(move || !enabled())
                on:click=move |_| action()
            >
                <span>{label}</span>
            </button>
        }
        .into_any()
    }
}

/// A box of other things, there while `is_shown`. With a label it is a named group.
pub fn group_if(
    is_shown: impl Fn() -> bool + Send + 'static,
    class: &'static str,
    label: &'static str,
    parts: Vec<AnyView>,
) -> AnyView {
    fn erased(
        is_hidden: Condition,
        class: &'static str,
        label: Option<&'static str>,
        parts: Vec<AnyView>,
    ) -> AnyView {
        view! { <div class=class role=label.map(|_| "group") aria-label=label hidden=is_hidden>{parts}</div> }
            .into_any()
    }
    erased(Box::new(move || !is_shown()), class, Some(label).filter(|label| !label.is_empty()), parts)
}

pub fn group(class: &'static str, label: &'static str, parts: Vec<AnyView>) -> AnyView {
    group_if(|| true, class, label, parts)
}

/// `role` may be empty.
pub fn text(class: &'static str, role: &'static str, words: impl Fn() -> String + Send + 'static) -> AnyView {
    fn erased(
        class: &'static str,
        role: Option<&'static str>,
        words: Box<dyn Fn() -> String + Send>,
    ) -> AnyView {
        view! { <p class=class role=role>{words}</p> }.into_any()
    }
    erased(class, Some(role).filter(|role| !role.is_empty()), Box::new(words))
}

pub fn heading(words: Box<dyn Fn() -> String + Send>) -> AnyView {
    view! { <h2>{words}</h2> }.into_any()
}

/// `role` is `meter` or `progressbar`.
pub fn gauge(
    role: &'static str,
    label: &'static str,
    percent: impl Fn() -> u32 + Copy + Send + 'static,
) -> AnyView {
    let (now, filled) =
        (dom::live(move || percent().min(100).to_string()), dom::live(move || format!("{}%", percent())));
    view! { <div class="gauge" role=role aria-label=label aria-valuenow=now style=("--filled", filled) /> }
        .into_any()
}

/// A labelled input, as [`entry`] shows it.
pub struct Entry {
    pub label: &'static str,
    /// Its `type`.
    pub kind: &'static str,
    pub unit: &'static str,
    pub value: RwSignal<String>,
    pub placeholder: RwSignal<String>,
    /// Given what was typed, slid or ticked, and whether more of the same gesture may follow.
    pub on_change: Rc<dyn Fn(String, bool)>,
}

pub fn entry(Entry { label, kind, unit, value, placeholder, on_change }: Entry) -> AnyView {
    let (is_slider, is_switch, on_input) = (kind == "range", kind == "checkbox", Rc::clone(&on_change));
    let typed = move |event: &web_sys::Event| {
        if is_switch { event_target_checked(event).to_string() } else { event_target_value(event) }
    };
    let spoken = if unit.is_empty() || is_slider { label.to_owned() } else { format!("{label} ({unit})") };
    view! {
        <label class=format!("entry {kind}")>
            <span>{label}</span>
            <input
                type=kind
                role=is_switch.then_some("switch")
                aria-label=spoken
                autocomplete="off"
                spellcheck="false"
                aria-valuetext=dom::live(move || is_slider.then(|| format!("{} percent", value.get())))
                placeholder=dom::live(move || placeholder.get())
                prop:value=dom::live(move || value.get())
                data-shown=dom::live(move || value.get())
                prop:checked=dom::live(move || value.get() == "true")
                style=("--filled", dom::live(move || if is_slider { format!("{}%", value.get()) } else { String::new() }))
                on:input=move |event| if is_slider { on_input(typed(&event), true) }
                on:change=move |event| on_change(typed(&event), false)
            />
            <i aria-hidden="true">{dom::live(move || if is_slider { format!("{}%", value.get()) } else { unit.to_owned() })}</i>
        </label>
    }
    .into_any()
}
