//! The list of shapes: the kinds of cave that can be generated.
//!
//! Each shape has a name and a reason for being in the list. The module `sketch` draws them.

use crate::{Error, Size};
use std::fmt;
use std::str::FromStr;

/// Defines `Shape` from one table, so that a variant, its name and its reason stand together.
macro_rules! shapes {
    ($($variant:ident $name:literal $reason:literal,)*) => {
        /// A kind of cave. It parses from and prints as its name in lower case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Shape {
            $(#[doc = $reason] $variant,)*
        }

        impl Shape {
            /// Every shape. Later releases may add more at the end.
            pub const ALL: &[Shape] = &[$(Shape::$variant),*];

            /// The shape's name on the command line.
            pub fn name(self) -> &'static str {
                match self {
                    $(Shape::$variant => $name,)*
                }
            }

            /// What the shape looks like, and what it is good for.
            pub fn reason(self) -> &'static str {
                match self {
                    $(Shape::$variant => $reason,)*
                }
            }
        }
    };
}

shapes! {
    Solid "solid" "All mineral: the deepest recursion and the longest queue",
    Porous "porous" "Random holes: many small falls, and clusters that merge",
    Vines "vines" "Sparse random growth: odd outlines and uneven falls",
    Maze "maze" "One tree of corridors: nearly every hit cuts something loose",
    Snake "snake" "One path winding upward: the longest way to the floor",
    Twins "twins" "Two snakes side by side: one falls and the other must stay",
    Zigzag "zigzag" "A path winding up and down: tall runs that cross words",
    Diagonals "diagonals" "A path of staircases: a turn at every cell",
    Spiral "spiral" "A path winding inward: a cluster that falls inside another",
    Lattice "lattice" "A net of thin bars: hits that look like cuts and are not",
    Slab "slab" "A heavy porous slab on a thin stem: the same cluster falls again and again",
    Block "block" "A solid block on one foot: the heaviest fall",
    Cliff "cliff" "Ledges on top of bare walls: the longest fall",
    Shelves "shelves" "Long shelves on one pole: wide clusters that pile up",
    Comb "comb" "Hanging teeth between standing ones: sliding past mineral does not stop a fall",
    Rings "rings" "Nested rings: clusters with holes, and clusters within holes",
    Pillars "pillars" "Every other column: the most separate clusters",
    Hooks "hooks" "Clusters caught by an upper arm, not by their underside (18500 and free)",
    Rain "rain" "Mineral drawn floating: many clusters falling at once (free only)",
    Cage "cage" "Studded snakes under a roof: long paths that fall while mineral stands above them",
    Arch "arch" "Two wavy legs joined at the top: a cut leg hangs from the other, the long way round",
}

impl Shape {
    /// How often the shape is picked, relative to others, for a request that names none. A shape
    /// weighs more if it varies much with the seed, or if no other shape tests the same thing.
    pub(super) fn weight(self) -> usize {
        match self {
            Shape::Hooks => 5,
            Shape::Porous | Shape::Vines => 3,
            Shape::Rain => 2,
            _ => 1,
        }
    }

    /// The smallest cave in which the shape can be drawn. Only hooks need room. Every other shape
    /// just loses its features in a small cave.
    pub(super) fn least_size(self) -> Size {
        if self == Shape::Hooks { super::hooks::LEAST } else { Size { rows: 1, cols: 1 } }
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(name: &str) -> Result<Shape, Error> {
        let found = Shape::ALL.iter().copied().find(|shape| shape.name() == name);
        found.ok_or_else(|| Error::refused(format!("there is no shape {name:?}")))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
