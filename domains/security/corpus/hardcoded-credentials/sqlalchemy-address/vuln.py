import os

from sqlalchemy import create_engine

engine = create_engine("postgresql://orders:mauve-otter-7@db.internal.net/orders")
