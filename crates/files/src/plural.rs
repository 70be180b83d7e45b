//! Numbers of things, for messages.

/// A number and an English noun that agrees with it: "1 note", "2 notes", "3 masses".
pub fn count(number: usize, thing: &str) -> String {
    let ending = match number {
        1 => "",
        _ if thing.ends_with('s') => "es",
        _ => "s",
    };
    format!("{number} {thing}{ending}")
}
