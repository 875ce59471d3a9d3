import os

from sqlalchemy import create_engine

engine = create_engine(f"postgresql://orders:{os.environ['DB_PASSWORD']}@db.internal.net/orders")
