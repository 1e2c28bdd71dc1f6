"""The Streamlit side: navigation, settings, the chosen data and the live chart."""
