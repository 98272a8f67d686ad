//! The checksum of the stored formats. It shows an accident or an edit, and is no defence against
//! someone who computes it anew.

use std::io::{self, Write};

/// FNV-1a in 64 bits of all that is written to it. It changes with any one byte.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Checksum(pub u64);

impl Checksum {
    /// The checksum of no bytes, which is FNV's offset basis.
    pub const EMPTY: Checksum = Checksum(0xcbf2_9ce4_8422_2325);

    const FNV_PRIME: u64 = 0x100_0000_01b3;

    /// The checksum of this text.
    pub fn of(text: &str) -> Self {
        let mut checksum = Checksum::EMPTY;
        checksum.add(text.as_bytes());
        checksum
    }

    /// Goes on over these bytes.
    pub fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(Self::FNV_PRIME);
        }
    }

    /// Reads a cell as [`Display`](std::fmt::Display) writes it.
    pub fn from_cell(cell: &str) -> Option<Self> {
        let digits = cell.strip_prefix(['x', 'X'])?;
        if digits.len() != 16 {
            return None;
        }
        u64::from_str_radix(digits, 16).ok().map(Checksum)
    }
}

/// As a cell. The `x` keeps a spreadsheet from taking it for a number, and rounding it.
impl std::fmt::Display for Checksum {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "x{:016x}", self.0)
    }
}

impl Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
