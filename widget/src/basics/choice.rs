//! Enums whose variants have stable names, for command lines, menus and settings files.

/// A word that names none of an enum's variants.
///
/// ```
/// # use ratatui_viewport3d::Quality;
/// let error = "ultra".parse::<Quality>().unwrap_err();
/// assert_eq!(error.to_string(), r#""ultra" is not one of fast, balanced, best"#);
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not one of {}", .expected.join(", "))]
pub struct ParseChoiceError {
    pub(crate) found: String,
    pub(crate) expected: Vec<&'static str>,
}

/// Declares a public enum with `ALL`, `name`, `Display` and `FromStr`.
macro_rules! choice {
    ($(#[$meta:meta])* $type:ident { $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $type {
            /// Every variant, in the order that a menu would list them.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The lower-case name that `Display` writes and `FromStr` reads.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::basics::choice::ParseChoiceError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let named = |choice: &Self| choice.name().eq_ignore_ascii_case(text);
                Self::ALL.iter().copied().find(named).ok_or_else(|| Self::Err {
                    found: text.to_owned(),
                    expected: vec![$($name),+],
                })
            }
        }
    };
}

pub(crate) use choice;
