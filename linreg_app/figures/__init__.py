"""Core results -> scenes for the live chart. Nothing here knows Streamlit."""
