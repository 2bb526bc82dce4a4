//! A host's file of names or prizes, as text or as a workbook's cells. The page finds the columns.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, Xlsx, XlsxError};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use gunbai_evening::{Refusal, Result};
use zip::ZipArchive;

use crate::wire::{Sheet, SheetFile, SheetQuery};

/// Columns further right than this are not read.
const MAX_COLUMNS: u32 = 100;
/// A small workbook can unpack to far more than any list. Each cell counts, empty ones too.
const MAX_CELL_BYTES: usize = 64 << 20;
/// Unpacked. Sheets are read a cell at a time, but the other parts, such as the shared strings, are
/// loaded whole and can take five times their size.
const MAX_SHEET_BYTES: u64 = 128 << 20;
const MAX_OTHER_BYTES: u64 = 32 << 20;

pub fn read(bytes: &[u8], query: &SheetQuery) -> Result<SheetFile> {
    if bytes.starts_with(b"PK\x03\x04") {
        return read_workbook(bytes).map(|sheets| SheetFile::Workbook { sheets });
    }
    let encoding = match &query.encoding {
        Some(label) => Encoding::for_label(label.as_bytes())
            .ok_or_else(|| Refusal::bad_request("there is no such encoding"))?,
        None => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            // A few names are little evidence, so a reader of Japanese tips the balance.
            detector.guess(query.japanese.then_some(b"jp"), Utf8Detection::Allow)
        }
    };
    let (text, encoding, _) = encoding.decode(bytes);
    if text.contains('\0') {
        return Err(Refusal::NotASheet);
    }
    Ok(SheetFile::Text { text: text.into(), encoding: encoding.name().into() })
}

/// Cell by cell, since one stray cell far away would make a whole sheet's rectangle huge.
fn read_workbook(bytes: &[u8]) -> Result<Vec<Sheet>> {
    require_modest(bytes)?;
    let unreadable = |_: XlsxError| Refusal::NotASheet;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut sheets, mut size) = (Vec::new(), 0);
    for name in workbook.sheet_names() {
        // A chart has a sheet of its own, with no cells.
        let Ok(mut cells) = workbook.worksheet_cells_reader(&name) else { continue };
        let mut rows: BTreeMap<u32, Vec<String>> = BTreeMap::new();
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let ((row, column), text) =
                (cell.get_position(), text_of(cell.get_value().clone().into()));
            if column < MAX_COLUMNS && !text.is_empty() {
                let (row, column) = (rows.entry(row).or_default(), column as usize);
                size += text.len() + size_of::<String>() * (column + 1).saturating_sub(row.len());
                row.resize(row.len().max(column + 1), String::new());
                row[column] = text;
            }
            if size > MAX_CELL_BYTES {
                return Err(Refusal::TooLarge);
            }
        }
        sheets
            .extend((!rows.is_empty()).then(|| Sheet { name, rows: rows.into_values().collect() }));
    }
    Ok(sheets)
}

/// By unpacking it, since the sizes that an archive states can be false.
fn require_modest(workbook: &[u8]) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(workbook)).map_err(|_| Refusal::NotASheet)?;
    let (mut for_sheets, mut for_others) = (MAX_SHEET_BYTES, MAX_OTHER_BYTES);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|_| Refusal::NotASheet)?;
        let file_name = part.name_raw().rsplit(|&byte| byte == b'/').next().unwrap_or_default();
        let is_sheet = file_name.starts_with(b"sheet") && file_name.ends_with(b".xml");
        let left = if is_sheet { &mut for_sheets } else { &mut for_others };
        let size =
            io::copy(&mut part.take(*left + 1), &mut io::sink()).map_err(|_| Refusal::NotASheet)?;
        *left = left.checked_sub(size).ok_or(Refusal::TooLarge)?;
    }
    Ok(())
}

fn text_of(cell: Data) -> String {
    match cell {
        Data::DateTime(time) if time.is_datetime() => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}
