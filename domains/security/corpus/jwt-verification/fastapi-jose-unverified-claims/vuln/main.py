from fastapi import Depends, FastAPI

from identity import current_account

app = FastAPI()


@app.get("/account")
def show_account(account: str = Depends(current_account)):
    return {"account": account}
