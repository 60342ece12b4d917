@import dev.roundtrip.console.web.Notice
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param Notice page
@template.part.notice(visit, page)
