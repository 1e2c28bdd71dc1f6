"""The explorer around `linreg_core`: tables, figures and the Streamlit interface."""
