//! The pitch and the load, which stand beside the meters' canvas.

use leptos::prelude::*;

use super::gauge::Gauge;
use crate::workbench::drawing::Meters;

#[component]
pub fn Readouts(meters: &'static Meters) -> AnyView {
    let pitch = meters.pitch();
    let load = meters.load_percent();
    view! {
        <div class="figures">
            <div class="figure" role="group" aria-label="Pitch">
                <p>"Pitch"</p>
                <p class="wave">{move || pitch.get()}</p>
            </div>
            <div class="figure">
                <p>{move || format!("Load {}%", load.get())}</p>
                <Gauge role="meter" label="Load" percent=load />
            </div>
        </div>
    }
    .into_any()
}
