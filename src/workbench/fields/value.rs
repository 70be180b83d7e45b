//! What a field holds. Numbers are in the patch's units.

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Left to its default.
    Blank,
    Number(f64),
    Flag(bool),
    Text(String),
}

impl Value {
    pub fn from_optional(number: Option<f64>) -> Self {
        number.map_or(Self::Blank, Self::Number)
    }

    /// The name of one of the options. `names` are in the same order as they.
    pub fn naming<T: PartialEq>(option: &T, options: &[T], names: &[&str]) -> Option<Self> {
        options.iter().position(|other| other == option).map(|index| Self::Text(names[index].into()))
    }

    /// The option that it names.
    pub fn chosen<T: Clone>(&self, options: &[T], names: &[&str]) -> Option<T> {
        names.iter().position(|name| *name == self.text()).map(|index| options[index].clone())
    }

    pub fn optional(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn number(&self) -> f64 {
        self.optional().unwrap_or(0.0)
    }

    pub fn is_on(&self) -> bool {
        *self == Self::Flag(true)
    }

    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            _ => String::new(),
        }
    }
}
