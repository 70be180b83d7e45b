//! A soundboard as the query of an address: `size=36&thickness=3.0&rib=0&along=2&across=2`.

use std::ops::RangeInclusive;

use sproing_core::host::clavichord::Soundboard;

pub const CENTIMETRES: RangeInclusive<u8> = 24..=48;
pub const TENTHS: RangeInclusive<u8> = 20..=60;

pub fn write(board: Soundboard) -> String {
    let Soundboard { centimetres, tenths_of_a_millimetre: tenths, has_rib, bridge: [along, across] } = board;
    format!(
        "size={centimetres}&thickness={}.{}&rib={}&along={along}&across={across}",
        tenths / 10,
        tenths % 10,
        u8::from(has_rib)
    )
}

/// What is left out stays as usual, and what other sites add to a link is skipped.
pub fn read(query: &str) -> Result<Soundboard, String> {
    let (mut board, mut rib) = (Soundboard::USUAL, 0);
    let ([along, across], [columns, rows]) = (&mut board.bridge, Soundboard::CUBES);
    for (name, value) in query.trim_start_matches('?').split('&').filter_map(|pair| pair.split_once('=')) {
        let (slot, range, words) = match name {
            "size" => (&mut board.centimetres, CENTIMETRES, "24 to 48"),
            "thickness" => (&mut board.tenths_of_a_millimetre, TENTHS, "2.0 to 6.0"),
            "rib" => (&mut rib, 0..=1, "0 to 1"),
            "along" => (&mut *along, 1..=columns - 1, "1 to 9"),
            "across" => (&mut *across, 1..=rows - 1, "1 to 6"),
            _ => continue,
        };
        let digits = match value.split_once('.') {
            _ if name != "thickness" => value.into(),
            Some((whole, tenth)) if tenth.len() == 1 => [whole, tenth].concat(),
            _ => [value, "0"].concat(),
        };
        *slot = digits
            .parse()
            .ok()
            .filter(|number| range.contains(number))
            .ok_or_else(|| format!("its {name} must be from {words}"))?;
    }
    Ok(Soundboard { has_rib: rib == 1, ..board })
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
            assert!(read(query).unwrap_err().contains(cause));
        }
    }
}
