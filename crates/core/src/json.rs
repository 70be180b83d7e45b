//! How the values of a patch are spelt in a file, where that is not the obvious way.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub fn one() -> f64 {
    1.0
}

/// A field that has its default value is left out of a file.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A value for each of x, y and z, which is one number if all three are the same.
pub mod per_axis {
    use super::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a number, or a list of three numbers")]
    enum Spelling {
        One(f64),
        Three([f64; 3]),
    }

    pub fn serialize<S: Serializer>(values: &[f64; 3], file: S) -> Result<S::Ok, S::Error> {
        if *values == [values[0]; 3] { values[0].serialize(file) } else { values.serialize(file) }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(file: D) -> Result<[f64; 3], D::Error> {
        Ok(match Spelling::deserialize(file)? {
            Spelling::One(value) => [value; 3],
            Spelling::Three(values) => values,
        })
    }
}

/// A number of seconds, or the word "none".
pub mod seconds_or_none {
    use super::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a number of seconds, or \"none\"")]
    enum Spelling {
        Seconds(f64),
        Word(Word),
    }

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Word {
        None,
    }

    pub fn serialize<S: Serializer>(seconds: &Option<f64>, file: S) -> Result<S::Ok, S::Error> {
        match seconds {
            Some(seconds) => seconds.serialize(file),
            None => Word::None.serialize(file),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(file: D) -> Result<Option<f64>, D::Error> {
        Ok(match Spelling::deserialize(file)? {
            Spelling::Seconds(seconds) => Some(seconds),
            Spelling::Word(Word::None) => None,
        })
    }
}
