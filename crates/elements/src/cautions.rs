//! What someone should know before they trust a solid's modes.

use sproing_shapes::Vibrations;

/// A smaller error than this is not worth a word.
const TRUSTED: f64 = 0.04;

/// Whole sentences, or none if all is well.
pub fn cautions(vibrations: &Vibrations) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(doubt) = vibrations.doubt.filter(|&doubt| doubt > TRUSTED) {
        let percent = (100.0 * doubt).ceil() as u32;
        sentences.push(format!(
            "Its finest details are beyond the solver, so its low notes may be {percent}% too high."
        ));
    }
    if vibrations.parts > 1 {
        sentences
            .push(format!("It has {} parts that do not touch, and each rings by itself.", vibrations.parts));
    }
    match vibrations.silent_parts {
        0 => {}
        1 => sentences.push("One small, loose part is left silent.".into()),
        count => sentences.push(format!("{count} small, loose parts are left silent.")),
    }
    sentences
}
