@param String label
@param String value
@param String note = ""
@param String link = null
@param String orders = null
<div class="tile">
  <dt>${label}</dt>
  <dd class="figure">@if(orders == null)@template.part.figure(value)@else<a href="${orders}">@template.part.figure(value)</a>@endif</dd>
  @if(link != null)
    <dd><a href="${link}">${note}</a></dd>
  @elseif(!note.isEmpty())
    <dd>${note}</dd>
  @endif
</div>
