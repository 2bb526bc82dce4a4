//! A host's file of names or prizes, as text or as a workbook's cells. The page finds the columns.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Reader, Xlsx, XlsxError};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::refusal::Refusal;
use crate::wire::{Sheet, SheetFile, SheetQuery};

/// Columns further right than this are not read.
const MAX_COLUMNS: u32 = 100;
/// A small workbook can unpack to far more than any list. Each cell counts, empty ones too.
const MAX_CELL_BYTES: usize = 64 << 20;

pub fn read(bytes: &[u8], query: &SheetQuery) -> Result<SheetFile, Refusal> {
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
fn read_workbook(bytes: &[u8]) -> Result<Vec<Sheet>, Refusal> {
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

fn text_of(cell: Data) -> String {
    match cell {
        Data::DateTime(time) if time.is_datetime() => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}
