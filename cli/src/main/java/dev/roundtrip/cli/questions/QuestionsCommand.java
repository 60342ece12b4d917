package dev.roundtrip.cli.questions;

import picocli.CommandLine.Command;

/** {@code roundtrip questions}. */
@Command(
    name = "questions",
    description = "What answers cost; what an old log would have saved.",
    subcommands = {ReportCommand.class, AnalyzeCommand.class})
public final class QuestionsCommand {}
