@import dev.roundtrip.console.web.Chart
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param Chart chart
!{var words = visit.words();}
<div class="chart" data-chart="${chart.json()}"><canvas role="img" aria-label="${chart.title()}"></canvas></div>
<details class="screen">
  <summary>${words.say("chart.table")}</summary>
  <div class="scroll" tabindex="0"><table>
    <thead><tr><th>${words.say("time")}</th>@for(var series : chart.series())<th class="number">${series.name()}</th>@endfor</tr></thead>
    <tbody>
    @for(int at = 0; at < chart.labels().size(); at++)
      @if(!chart.blankAt(at))
        <tr><td>${chart.labels().get(at)}</td>@for(var series : chart.series())<td class="number">${words.number(series.values().get(at))}</td>@endfor</tr>
      @endif
    @endfor
    </tbody>
  </table></div>
</details>
