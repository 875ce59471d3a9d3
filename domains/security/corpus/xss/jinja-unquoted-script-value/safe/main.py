from fastapi import FastAPI, Request
from fastapi.templating import Jinja2Templates

app = FastAPI()
templates = Jinja2Templates(directory="templates")


@app.get("/map")
def show_map(request: Request, zoom: str = "10"):
    return templates.TemplateResponse(request, "map.html", {"zoom": zoom})
