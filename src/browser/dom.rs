//! The few browser calls that every part of the page needs.

use std::rc::Rc;

use js_sys::{Array, Function, Reflect};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget, HtmlElement, IntersectionObserverEntry, IntersectionObserverInit};

pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok().flatten().map(JsCast::unchecked_into)
}

pub fn child(parent: &HtmlElement, selector: &str) -> Option<HtmlElement> {
    parent.query_selector(selector).ok().flatten().map(JsCast::unchecked_into)
}

/// Replaces what `parent` holds, for as long as the page lives.
pub fn mount(parent: HtmlElement, view: AnyView) {
    parent.set_text_content(None);
    leptos::mount::mount_to(parent, || view).forget();
}

/// The event whose handler is running was aimed at something inside an element that matches.
pub fn aimed_within(event: &Event, selector: &str) -> Option<web_sys::Element> {
    event.target()?.dyn_into::<web_sys::Element>().ok()?.closest(selector).ok()?
}

/// A function for JavaScript to keep. It is freed when JavaScript drops it.
pub fn callback(action: impl Fn(JsValue) + 'static) -> Function {
    Closure::<dyn Fn(JsValue)>::new(action).into_js_value().unchecked_into()
}

/// Listens in the capturing phase, so that nothing on the page can hide the event.
pub fn listen<E: JsCast>(target: &EventTarget, name: &str, action: impl Fn(E) + 'static) {
    let listener = callback(move |event| action(event.unchecked_into()));
    _ = target.add_event_listener_with_callback_and_bool(name, &listener, true);
}

pub fn after(seconds: f64, action: impl Fn() + 'static) {
    let milliseconds = (seconds * 1000.0) as i32;
    _ = window()
        .set_timeout_with_callback_and_timeout_and_arguments_0(&callback(move |_| action()), milliseconds);
}

pub fn seconds_now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now() / 1000.0)
}

/// A property that some browsers lack.
pub fn property(object: &JsValue, name: &str) -> Option<JsValue> {
    Reflect::get(object, &name.into()).ok().filter(|value| !value.is_undefined() && !value.is_null())
}

pub fn on_media_change(query: &str, action: impl Fn() + 'static) {
    if let Ok(Some(list)) = window().match_media(query) {
        listen(&list, "change", move |_: Event| action());
    }
}

pub fn on_resize(element: &HtmlElement, action: impl Fn() + 'static) {
    if let Ok(observer) = web_sys::ResizeObserver::new(&callback(move |_| action())) {
        observer.observe(element);
    }
}

/// Reports the share of an element that is in the window, in steps of a tenth.
pub fn on_view(element: &HtmlElement, action: impl Fn(f64) + 'static) {
    let options = IntersectionObserverInit::new();
    options.set_threshold(&(0..=10).map(|tenth| JsValue::from(f64::from(tenth) / 10.0)).collect::<Array>());
    let report = callback(move |entries| {
        let latest: IntersectionObserverEntry = entries.unchecked_into::<Array>().at(-1).unchecked_into();
        action(if latest.is_intersecting() { latest.intersection_ratio().max(0.001) } else { 0.0 });
    });
    if let Ok(observer) = web_sys::IntersectionObserver::new_with_options(&report, &options) {
        observer.observe(element);
    }
}

/// Makes an event handler out of a method.
pub fn bind<T: 'static, E>(this: &Rc<T>, method: impl Fn(&Rc<T>, E) + 'static) -> Box<dyn Fn(E)> {
    let this = Rc::clone(this);
    Box::new(move |event| method(&this, event))
}

/// Like [`bind`], for callbacks that take nothing.
pub fn thunk<T, M: Fn(&Rc<T>)>(this: &Rc<T>, method: M) -> impl Fn() + use<T, M> {
    let this = Rc::clone(this);
    move || method(&this)
}

/// Sets a signal only if that changes it, so that a steady value costs the page nothing.
pub fn show<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if signal.with_untracked(|shown| *shown != value) {
        signal.set(value);
    }
}

/// A reactive attribute that reads "true" or "false", as ARIA's do.
pub fn flag(state: impl Fn() -> bool + Send + 'static) -> impl Fn() -> String + Send {
    move || state().to_string()
}

/// CSS lengths, to the nearest pixel.
pub fn pixels<const N: usize>(lengths: [f32; N]) -> String {
    lengths.iter().fold(String::new(), |text, length| format!("{text} {}px", length.round() as i32))
}

/// The fingerprinted address of a file, which the build writes into the page.
pub fn address(name: &str) -> Result<String, JsValue> {
    let meta = document().query_selector(&format!("meta[name=sproing-{name}]"))?;
    meta.and_then(|meta| meta.get_attribute("content")).ok_or(JsValue::NULL)
}

/// Puts text on the clipboard, where the browser allows it, and then does something.
pub fn copy(text: &str, then: impl Fn() + 'static) {
    if property(&window().navigator(), "clipboard").is_some() {
        let copying = wasm_bindgen_futures::JsFuture::from(window().navigator().clipboard().write_text(text));
        wasm_bindgen_futures::spawn_local(async move {
            if copying.await.is_ok() {
                then();
            }
        });
    }
}

pub fn prefers_reduced_motion() -> bool {
    let query = window().match_media("(prefers-reduced-motion: reduce)");
    matches!(query, Ok(Some(query)) if query.matches())
}
