@import dev.roundtrip.console.web.Visit
@param Visit visit
<input type="hidden" name="csrf" value="${visit.csrf()}"><input type="hidden" name="here" value="${visit.here()}"><input type="hidden" name="submission" value="${visit.submission()}"><input type="hidden" name="kept">
