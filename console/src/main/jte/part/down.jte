@import dev.roundtrip.console.remote.Fetch
@import dev.roundtrip.console.web.Notice
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param Fetch<?> fetch
@template.part.notice(visit, Notice.down(visit.words(), fetch.failure().orElseThrow()))
