// Draws each element's data-chart with Chart.js. Series differ by pattern as well as by colour.
"use strict";

const LOOKS = {
  pending: { type: "line", stack: "placed", order: -1, borderColor: "#23405c", borderWidth: 1.5, pointRadius: 0, pointStyle: "line" },
  completed: { backgroundColor: "#3fb0a0" },
  failed: { backgroundColor: hatched("#c4372e", [0, 6, 6, 0]) },
  cancelled: { backgroundColor: hatched("#8493a1", [0, 3, 6, 3]) },
  questions: { backgroundColor: "#a5d8d2" },
  calls: { backgroundColor: "#16384f" },
};

function hatched(colour, [x1, y1, x2, y2]) {
  const tile = Object.assign(document.createElement("canvas"), { width: 6, height: 6 });
  const pen = tile.getContext("2d");
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 6, 6);
  pen.strokeStyle = "#fff";
  pen.moveTo(x1, y1);
  pen.lineTo(x2, y2);
  pen.stroke();
  return pen.createPattern(tile, "repeat");
}

function create(canvas, { series, stacked }) {
  return new Chart(canvas, {
    type: "bar",
    data: { datasets: series.map(({ name, look }) => ({ label: name, barPercentage: 1, ...LOOKS[look] })) },
    options: {
      animation: false,
      maintainAspectRatio: false,
      // Sharp on paper too.
      devicePixelRatio: Math.max(2, devicePixelRatio),
      locale: document.documentElement.lang,
      interaction: { mode: "index", intersect: false },
      plugins: { legend: { position: "bottom", labels: { usePointStyle: true, pointStyleWidth: 14 } } },
      elements: { bar: { pointStyle: "rect" } },
      scales: {
        x: { stacked, grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 12, maxTicksLimit: 8 } },
        y: { stacked, border: { display: false }, grid: { color: "#e8edf1" }, ticks: { precision: 0, maxTicksLimit: 6 } },
      },
    },
  });
}

function draw() {
  for (const chart of Object.values(Chart.instances)) if (!chart.canvas.isConnected) chart.destroy();
  for (const holder of document.querySelectorAll("[data-chart]")) {
    const wanted = JSON.parse(holder.dataset.chart);
    const canvas = holder.querySelector("canvas");
    const chart = Chart.getChart(canvas) ?? create(canvas, wanted);
    chart.data.labels = wanted.labels;
    wanted.series.forEach(({ values }, at) => (chart.data.datasets[at].data = values));
    chart.options.scales.y.suggestedMax = wanted.top;
    chart.update();
  }
}

Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
Chart.defaults.color = "#566573";
document.addEventListener("refreshed", draw);
draw();
