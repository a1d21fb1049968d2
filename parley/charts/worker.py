"""The process that draws a chart for a bot."""

from pydantic import TypeAdapter

from parley.charts import Chart
from parley.charts.drawing import draw
from parley.worker_loop import serve

if __name__ == "__main__":
    serve(lambda: lambda chart: draw(TypeAdapter(Chart).validate_python(chart)))
