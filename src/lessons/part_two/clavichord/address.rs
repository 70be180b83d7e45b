//! A soundboard as the query of an address: `size=36&thickness=3.0&rib=0&along=2&across=2`.

use std::ops::RangeInclusive;

use sproing_core::builders::Soundboard;

pub const CENTIMETRES: RangeInclusive<u8> = 24..=48;
pub const TENTHS: RangeInclusive<u8> = 20..=60;

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("its {name} must be from {range}")]
pub struct OutOfRange {
    name: String,
    range: &'static str,
}

pub fn write(board: Soundboard) -> String {
    let Soundboard { centimetres, tenths_of_a_millimetre: tenths, has_rib, bridge: [along, across] } = board;
    let thickness = format!("{}.{}", tenths / 10, tenths % 10);
    let rib = u8::from(has_rib);
    format!("size={centimetres}&thickness={thickness}&rib={rib}&along={along}&across={across}")
}

/// What is left out stays as usual, and what other sites add to a link is skipped.
pub fn read(query: &str) -> Result<Soundboard, OutOfRange> {
    let mut board = Soundboard::USUAL;
    let [columns, rows] = Soundboard::CUBES;
    for (name, value) in query.trim_start_matches('?').split('&').filter_map(|pair| pair.split_once('=')) {
        let within = |number: Option<u8>, allowed: RangeInclusive<u8>, range| match number {
            Some(number) if allowed.contains(&number) => Ok(number),
            _ => Err(OutOfRange { name: name.into(), range }),
        };
        let whole = value.parse().ok();
        match name {
            "size" => board.centimetres = within(whole, CENTIMETRES, "24 to 48")?,
            "thickness" => board.tenths_of_a_millimetre = within(tenths(value), TENTHS, "2.0 to 6.0")?,
            "rib" => board.has_rib = within(whole, 0..=1, "0 to 1")? == 1,
            "along" => board.bridge[0] = within(whole, 1..=columns - 1, "1 to 9")?,
            "across" => board.bridge[1] = within(whole, 1..=rows - 1, "1 to 6")?,
            _ => {}
        }
    }
    Ok(board)
}

/// A whole number, or one with exactly one decimal, in tenths.
fn tenths(text: &str) -> Option<u8> {
    let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
    if tenth.len() != 1 {
        return None;
    }
    whole.parse::<u8>().ok()?.checked_mul(10)?.checked_add(tenth.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_released_link_opens_whole_and_a_bad_one_names_its_fault() {
        let board = Soundboard { centimetres: 41, tenths_of_a_millimetre: 27, has_rib: true, bridge: [7, 3] };
        assert_eq!(write(board), "size=41&thickness=2.7&rib=1&along=7&across=3");
        assert_eq!(read("?size=41&utm_source=x&thickness=2.7&rib=1&along=7&across=3"), Ok(board));
        assert_eq!(read("?thickness=3"), Ok(Soundboard { tenths_of_a_millimetre: 30, ..Soundboard::USUAL }));
        for (query, cause) in [
            ("size=4", "size must be from 24"),
            ("thickness=2.", "thickness"),
            ("along=10", "along"),
            ("rib=yes", "rib"),
        ] {
            assert!(read(query).unwrap_err().to_string().contains(cause));
        }
    }
}
