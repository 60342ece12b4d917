@import dev.roundtrip.console.web.Visit
@import java.util.List
@param Visit visit
@param List<String> faults
@if(!faults.isEmpty())
  <div class="notice bad" role="alert" id="faults">
    @template.part.icon("bad")
    <div>@for(var fault : faults)<p>${fault.strip()}</p>@endfor</div>
  </div>
@endif
