from fastapi import Depends, FastAPI

from directory import Directory, connect

app = FastAPI()


@app.get("/teams/{team}/size")
def team_size(team: str, directory: Directory = Depends(connect)):
    return {"members": directory.count_members(team)}
