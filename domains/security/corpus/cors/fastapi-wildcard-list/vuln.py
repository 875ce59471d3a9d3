from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

app = FastAPI()
callers = ["*"]
app.add_middleware(CORSMiddleware, allow_origins=callers, allow_credentials=True, allow_methods=["*"])
