@param String label
@param String value
@param String note = ""
@param String link = null
<div class="tile">
  <dt>${label}</dt>
  <dd class="figure">${value}</dd>
  @if(link != null)
    <dd><a href="${link}">${note}</a></dd>
  @elseif(!note.isEmpty())
    <dd>${note}</dd>
  @endif
</div>
