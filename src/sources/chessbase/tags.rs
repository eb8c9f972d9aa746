//! The tags of a game, as ChessBase's own export names and orders them.

use super::base::{Base, TREE_SIZE};
use super::files::{Fault, FileKind, Window, big_endian, little_endian};
use super::text::TextDecoder;
use crate::pgn::GameResult;
use crate::sources::table::{close_tag, open_tag, push_tag};

/// The codes of the countries from number 1 on, each with a space after it.
const COUNTRIES: &str = "\
    AFG ALB ALG AND ANG ANT ARG ARM AUS AUT AZE BAH BRN BAN BAR BLR BEL BIZ BER BOL BIH BOT BRA \
    IVB BRU BUL BUR CAN CHI CHN COL CRC CRO CUB CYP CZE DEN DJI DOM ECU EGY ENG ESP EST ETH FRO \
    FIJ FIN FRA MKD GAM GEO GER GHA GRE GUA GCI GUY HAI HON HKG HUN ISL IND INA IRI IRQ ISR IRL \
    ITA CIV JAM JPN JCI JOR KAZ KEN KOR KGZ KUW LAT LIB LBA LIE LTU LUX MAC MAD MAS MLI MLT MTN \
    MRI MEX MDA MON MGL MAR MOZ MYA NAM NEP NED AHO NZL NCA NGR NOR PAK PLE PAN PNG PAR PER PHI \
    POL POR PUR QAT ROU RUS ESA SMR SCO SEN SEY SIN SVK SLO RSA SRI SUD SUR SWE SUI SYR TJK TAN \
    THA TTO TUN TUR TKM UGA UKR UAE USA URU URS UZB VEN VIE ISV WLS YEM SCG ZAM ZIM ZAI DDR CSR \
    CMR CHA CPV KIR COM CGO PRK LAO LES MAW MDV MHL OMA NRU MIC NIG KSA TOG TGA VAN VAT TUV SWZ \
    SLE LCA PAP SVI SAM SKI SOL GE2 ZAR RWA LBR NET TPE ASA AGG ARU BEN BHU BDI CAM CAY CAF GCI \
    CIA COA COK GEQ ERI FGB FRG FRP GAB GGB GRN GRL FGA GUM GUI GBS IOM JMY MFR MYF MSG NCF NNN \
    NNA NMI OTM PLW PIG RUF STP SOM SVN HGB PGB TKI TCI WFR NIR ISS GBR SAA MNE SRB CAT BAS KOS ";

/// The kinds of tournament from number 1 on.
const EVENT_TYPES: [&str; 8] =
    ["game", "match", "tourn", "swiss", "team", "k.o.", "simul", "schev"];

/// The id that stands for no team.
const NO_TEAM: u64 = 0xffff_ffff;

/// A record of the `.cbh` file.
pub(super) type Header = [u8; 46];

/// The result in `header`, and whether it is that of a forfeit.
pub(super) fn result(header: &Header) -> (GameResult, bool) {
    let result = match header[27] {
        0 | 4 => GameResult::BlackWins,
        1 | 5 => GameResult::Draw,
        2 | 6 => GameResult::WhiteWins,
        7 => GameResult::BothLose,
        _ => GameResult::Unfinished,
    };
    (result, (4..=6).contains(&header[27]))
}

/// The tags that one record of a file of names gives. Games that follow each other mostly share
/// their tournament and their source, so these are written once and then copied.
#[derive(Default)]
struct SharedTags {
    id: Option<u64>,
    /// The tags that come first in a game, and those that come late.
    early: String,
    late: String,
    fault: Option<Fault>,
}

pub(super) struct TagWriter<'a> {
    players: Window<'a>,
    tournaments: Window<'a>,
    annotators: Window<'a>,
    sources: Window<'a>,
    teams: Window<'a>,
    tournament: SharedTags,
    source: SharedTags,
    /// What could not be read for the current game.
    pub fault: Option<Fault>,
}

impl<'a> TagWriter<'a> {
    pub fn new(base: &'a Base) -> Self {
        let window = |kind| Window::new(base.file(kind), 0);
        Self {
            players: window(FileKind::Players),
            tournaments: window(FileKind::Tournaments),
            annotators: window(FileKind::Annotators),
            sources: window(FileKind::Sources),
            teams: window(FileKind::Teams),
            tournament: SharedTags::default(),
            source: SharedTags::default(),
            fault: None,
        }
    }

    /// Writes the tags that come before those of the start position.
    pub fn write_early(&mut self, header: &Header, text: &TextDecoder, out: &mut String) {
        let id = |at: usize| big_endian(&header[at..at + 3]);
        if self.tournament.id != Some(id(15)) {
            self.tournament = tournament(&mut self.tournaments, id(15), text);
        }
        self.fault = self.tournament.fault.clone();
        out.push_str(&self.tournament.early);
        push_date("Date", id(24), out);
        out.push_str("[Round \"");
        out.push_str(or_unknown(positive(header[29].into(), &mut itoa::Buffer::new())));
        if header[30] > 0 {
            out.extend([".", itoa::Buffer::new().format(header[30])]);
        }
        out.push_str("\"] ");
        for (tag, at) in [("White", 9), ("Black", 12)] {
            let name = look_up(&mut self.players, id(at), &mut self.fault);
            let value = open_tag(tag, out);
            name.inspect(|record| push_player(record, text, out));
            out.extend((out.len() == value).then_some('?'));
            close_tag(value, out);
        }
        push_tag("Result", result(header).0.name(), out);
        // The numbers past E99 are start positions of Chess960.
        if let opening @ 0..500 = (big_endian(&header[35..37]) >> 7).wrapping_sub(1) {
            let code = [b'A' + (opening / 100) as u8, digit(opening / 10), digit(opening)];
            push_tag("ECO", str::from_utf8(&code).unwrap_or_default(), out);
        }
        push_number("WhiteElo", big_endian(&header[31..33]), out);
        push_number("BlackElo", big_endian(&header[33..35]), out);
        // A game is whole without its annotator and its source. The base reports damage to those.
        if let Some(name) = look_up(&mut self.annotators, id(18), &mut None) {
            push_known("Annotator", &text.decode(&name[..45]), out);
        }
    }

    /// Writes the tags that come after those of the start position. `teams` has the ids of the two.
    pub fn write_late(
        &mut self,
        header: &Header,
        teams: &[u8],
        text: &TextDecoder,
        out: &mut String,
    ) {
        let id = big_endian(&header[21..24]);
        if self.source.id != Some(id) {
            self.source = source(&mut self.sources, id, text);
        }
        out.extend([&*self.tournament.late, &self.source.late]);
        let mut countries = ["", ""];
        for (side, id) in teams.chunks(4).map(big_endian).enumerate().filter(|it| it.1 != NO_TEAM) {
            let Some(team) = look_up(&mut self.teams, id, &mut self.fault) else { continue };
            let mut name = text.decode(&team[..45]);
            if let number @ 1..40 = little_endian(&team[45..49]) as usize {
                const UNITS: [&str; 10] =
                    ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
                name = format!("{name} {}{}", "X".repeat(number / 10), UNITS[number % 10]).into();
            }
            push_known(["WhiteTeam", "BlackTeam"][side], &name, out);
            countries[side] = country(team[54]);
        }
        push_known("WhiteTeamCountry", countries[0], out);
        push_known("BlackTeamCountry", countries[1], out);
        if result(header).1 {
            push_tag("Termination", "forfeit", out);
        }
    }
}

/// The data of a record in a file of names. If it can't be read, `fault` says why.
fn look_up<'a>(file: &'a mut Window, id: u64, fault: &mut Option<Fault>) -> Option<&'a [u8]> {
    let names = file.file;
    let cause = match file.record(id) {
        // The two links of a record's place in the tree can't both be 0.
        Ok(record) if record.iter().any(|&byte| byte != 0) => return record.get(TREE_SIZE..),
        Ok(_) => names.fault("is damaged here"),
        Err(_) if names.bytes.is_some() && id >= names.records => {
            let is_team = names.kind == FileKind::Teams;
            let list = if is_team { FileKind::MoreHeaders } else { FileKind::Headers };
            names.fault(&format!("lacks the record that the .{} file names", list.suffix()))
        }
        Err(cause) => cause,
    };
    fault.get_or_insert(cause);
    None
}

/// `Tal, Mikhail`, or `Tal, M.` if there are only initials.
fn push_player(record: &[u8], text: &TextDecoder, out: &mut String) {
    out.push_str(&text.decode(&record[..30]));
    let first = text.decode(&record[30..50]);
    match first.as_bytes() {
        [] => {}
        [b'A'..=b'Z'] | [b'A'..=b'Z', b'A'..=b'Z' | b'0'..=b'9'] => out.extend([", ", &first, "."]),
        _ => out.extend([", ", &first]),
    }
}

fn tournament(file: &mut Window, id: u64, text: &TextDecoder) -> SharedTags {
    let mut tags = SharedTags { id: Some(id), ..SharedTags::default() };
    let record = look_up(file, id, &mut tags.fault).unwrap_or(&[0; 81]);
    push_tag("Event", or_unknown(&text.decode(&record[..40])), &mut tags.early);
    push_tag("Site", or_unknown(&text.decode(&record[40..70])), &mut tags.early);
    let out = &mut tags.late;
    push_known_date("EventDate", &record[70..74], out);
    if let Some(&kind) = EVENT_TYPES.get(usize::from(record[74] & 31).wrapping_sub(1)) {
        let team = if record[75] & 1 != 0 && kind != "team" { "team-" } else { "" };
        let speed = match record[74] >> 5 {
            1 => " (blitz)",
            2 => " (rapid)",
            4 => " (corr)",
            _ => "",
        };
        push_tag("EventType", &[team, kind, speed].concat(), out);
    }
    push_number("EventRounds", record[80].into(), out);
    push_known("EventCountry", country(record[76]), out);
    push_number("EventCategory", record[78].into(), out);
    tags
}

fn source(file: &mut Window, id: u64, text: &TextDecoder) -> SharedTags {
    let mut tags = SharedTags { id: Some(id), ..SharedTags::default() };
    let Some(record) = look_up(file, id, &mut None) else { return tags };
    let (title, publisher) = (text.decode(&record[..25]), text.decode(&record[25..41]));
    let out = &mut tags.late;
    push_known("SourceTitle", &title, out);
    if !publisher.is_empty() {
        push_tag("Source", &publisher, out);
        push_known_date("SourceDate", &record[41..45], out);
    }
    push_number("SourceVersion", record[49].into(), out);
    push_known_date("SourceVersionDate", &record[45..49], out);
    push_number("SourceQuality", record[50].into(), out);
    tags
}

fn country(number: u8) -> &'static str {
    let start = 4 * usize::from(number);
    COUNTRIES.get(start.wrapping_sub(4)..start.wrapping_sub(1)).unwrap_or_default()
}

fn or_unknown(value: &str) -> &str {
    if value.is_empty() { "?" } else { value }
}

/// The digits of `number`, or none for 0, which stands for a number that is not known.
fn positive(number: u64, buffer: &mut itoa::Buffer) -> &str {
    if number == 0 { "" } else { buffer.format(number) }
}

/// The last digit of `number`.
fn digit(number: u64) -> u8 {
    b'0' + (number % 10) as u8
}

#[inline(always)]
fn push_known(name: &str, value: &str, out: &mut String) {
    if !value.is_empty() {
        push_tag(name, value, out);
    }
}

#[inline(always)]
fn push_number(name: &str, number: u64, out: &mut String) {
    push_known(name, positive(number, &mut itoa::Buffer::new()), out);
}

/// `date` has five bits for the day, four for the month and twelve for the year. 0 is unknown.
fn push_date(name: &str, date: u64, out: &mut String) {
    let mut text = *b"????.??.??";
    for (mut part, places) in
        [(date >> 9 & 0xfff, 0..4), (date >> 5 & 15, 5..7), (date & 31, 8..10)]
    {
        if part > 0 {
            for place in text[places].iter_mut().rev() {
                (*place, part) = (digit(part), part / 10);
            }
        }
    }
    push_tag(name, str::from_utf8(&text).unwrap_or_default(), out);
}

fn push_known_date(name: &str, field: &[u8], out: &mut String) {
    if let date @ 1.. = little_endian(field) & 0x1f_ffff {
        push_date(name, date, out);
    }
}
