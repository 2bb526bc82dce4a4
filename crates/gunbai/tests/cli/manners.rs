//! What every command does alike.

use assert_cmd::cargo::cargo_bin_cmd;

use crate::gunbai;

fn commands() -> Vec<String> {
    let help = gunbai(&["--help"], "").success();
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(str::to_owned).collect()
}

#[test]
fn every_command_has_examples_and_those_with_a_result_have_the_same_flags() {
    for command in commands() {
        let help = gunbai(&[&command, "--help"], "").success();
        assert!(help.contains("Examples:") && help.contains(&format!("gunbai {command}")));
        let has_result = !["serve", "backup", "workbench", "completions"].contains(&&*command);
        assert_eq!(
            help.contains("--json") && help.contains("-q, --quiet"),
            has_result,
            "{command}"
        );
    }
}

#[test]
fn completions_know_every_command() {
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        let script = gunbai(&["completions", shell], "").success();
        assert!(commands().iter().all(|command| script.contains(command)), "{shell}");
        let offers =
            if cfg!(feature = "solve") { 7 + usize::from(cfg!(feature = "serve")) } else { 0 };
        assert_eq!(script.matches("fibonacci-nim").count(), offers, "{shell}");
    }
    gunbai(&["completions", "cmd"], "").refuses("possible values");
}

#[test]
fn errors_are_coloured_only_where_that_is_wanted() {
    let is_coloured = |settings: &[&str]| {
        let mut command = cargo_bin_cmd!("gunbai");
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        let run = command.envs(settings.iter().map(|name| (name, "1"))).args(["verify", "missing"]);
        run.output().unwrap().stderr.starts_with(b"\x1b[")
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn numbers_in_flags_are_read_as_people_type_them() {
    let odds =
        |players, hands| gunbai(&["tie-odds", "-q", "--players", players, "--hands", hands], "");
    for (players, hands) in
        [("10000", "inf"), ("10,000", "2,000,000,000,003"), ("１ｅ４", "ＩＮＦ")]
    {
        assert_eq!(odds(players, hands).success(), "1.002e-122998 2.500e-5\n");
    }
    odds("many", "3").refuses("give a whole number");
    let ranked = gunbai(&["rank", "-", "-q", "--hands", "５"], "Aoi,0\nBen,2\nCat,3\n");
    assert_eq!(ranked.success(), "Ben\nAoi\nCat\n");
}
