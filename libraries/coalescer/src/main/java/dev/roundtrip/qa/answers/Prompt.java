package dev.roundtrip.qa.answers;

/** Everything that can change an answer. Equal prompts may share one. */
public record Prompt(String model, String productId, Briefing briefing, Question question) {}
