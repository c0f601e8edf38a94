//! When to use vector instructions. `--cfg mineral_portable` turns them off, for testing.

use crate::Size;
use crate::kernel::vector::Isa;

pub fn fastest() -> Isa {
    if cfg!(mineral_portable) { Isa::PORTABLE } else { Isa::detect() }
}

/// For a process that may handle just this one cave. On a virtual machine, asking the processor
/// what it can do takes longer than solving a small cave.
pub fn for_one_cave(size: Size) -> Isa {
    if size.rows * size.cols < 1 << 16 { Isa::PORTABLE } else { fastest() }
}
